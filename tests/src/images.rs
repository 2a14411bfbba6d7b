//! Reading pictures back.

use std::{fs::File, io::BufReader, path::Path};

pub type Rgb = [u8; 3];

#[derive(Debug, PartialEq)]
pub struct Image {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Rgb>,
}

impl Image {
    pub fn from_png(path: &Path) -> Self {
        let mut decoder = png::Decoder::new(BufReader::new(File::open(path).unwrap()));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut bytes).unwrap();
        Self {
            width: info.width as usize,
            height: info.height as usize,
            pixels: bytes.as_chunks().0.to_vec(),
        }
    }

    /// From a binary PPM with no comments.
    pub fn from_ppm(bytes: &[u8]) -> Self {
        let fields: Vec<_> = bytes.splitn(5, u8::is_ascii_whitespace).collect();
        let number = |i: usize| str::from_utf8(fields[i]).unwrap().parse().unwrap();
        assert_eq!((fields[0], number(3)), (&b"P6"[..], 255));
        Self { width: number(1), height: number(2), pixels: fields[4].as_chunks().0.to_vec() }
    }

    pub fn at(&self, x: usize, y: usize) -> Rgb {
        self.pixels[y * self.width + x]
    }
}
