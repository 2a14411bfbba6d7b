//! The names that rules go by, in lower case and without spaces.
//!
//! A list is one string, which takes half the flash that a table of strings would.

pub(crate) const LIFE_LIKE: &str = "\
    life=B3/S23 conway=B3/S23 conwayslife=B3/S23 conwaysgameoflife=B3/S23 gameoflife=B3/S23 \
    highlife=B36/S23 seeds=B2/S daynight=B3678/S34678 dayandnight=B3678/S34678 \
    lifewithoutdeath=B3/S012345678 34life=B34/S34 2x2=B36/S125 anneal=B4678/S35678 \
    coral=B3/S45678 diamoeba=B35678/S5678 drylife=B37/S23 maze=B3/S12345 mazectric=B3/S1234 \
    morley=B368/S245 move=B368/S245 replicator=B1357/S1357 amoeba=B357/S1358 \
    antilife=B0123478/S01234678 assimilation=B345/S4567 bacteria=B34/S456 \
    coagulations=B378/S235678 dotlife=B3/S023 drighlife=B367/S23 eightlife=B3/S238 \
    flakes=B3/S012345678 flock=B3/S12 fredkin=B1357/S02468 geology=B3578/S24678 gnarl=B1/S1 \
    holstein=B35678/S4678 honeylife=B38/S238 htrees=B1/S012345678 iceballs=B25678/S5678 \
    inkspot=B3/S012345678 inverselife=B0123478/S34678 landrush=B35/S234578 livefreeordie=B2/S0 \
    longlife=B345/S5 lowdeath=B368/S238 lowlife=B3/S13 mazewithmice=B37/S12345 \
    pedestrianlife=B38/S23 persianrug=B234/S pseudolife=B357/S238 serviettes=B234/S \
    stains=B3678/S235678 vote=B5678/S45678 walledcities=B45678/S2345";

/// Isotropic rules, and then MCell's Generations rules.
pub(crate) const OTHERS: &str = "\
    justfriends=B2-a/S12 tlife=B3/S2-i34q leaplife=B2n3/S23-q conway--=B3/S2-ei3 \
    banners=2367/3457/5 belzhab=23/23/8 belzhabsediment=145678/23/8 bloomerang=234/34678/24 \
    bombers=345/24/25 brain6=6/246/3 briansbrain=/2/3 burst=0235678/3468/9 burstii=235678/3468/9 \
    caterpillars=124567/378/4 chenille=05678/24567/6 circuitgenesis=2345/1234/8 cooties=23/2/8 \
    ebbandflow=012478/36/18 ebbflow=012478/36/18 ebbflowii=012468/37/18 faders=2/2/25 \
    fireworks=2/13/21 flamingstarbows=347/23/8 frogs=12/34/3 frozenspirals=356/23/6 \
    glisserati=035678/245678/7 glissergy=035678/245678/5 lava=12345/45678/8 lines=012345/458/3 \
    livingontheedge=345/3/6 meteorguns=01245678/3/8 nova=45678/2478/25 orthogo=3/2/4 \
    prairieonfire=345/34/6 rainzha=2/23/8 rake=3467/2678/6 sedimental=45678/25678/4 \
    snake=03467/25/6 softfreeze=13458/38/6 spirals=2/234/5 starwars=345/2/4 sticks=3456/2/6 \
    swirl=23/34/8 thrillgrill=1234/34/48 transers=345/26/5 transersii=0345/26/6 \
    wanderers=345/34678/5 worms=3467/25/6 xtasy=1456/2356/16";

/// The notation of the rule in `list` that has this name.
pub(crate) fn notation_of(text: &[u8], list: &'static str) -> Option<&'static [u8]> {
    list.as_bytes().split(|&byte| byte == b' ').find_map(|entry| after_name(entry, text))
}

/// What follows `name=`. Case, spaces and punctuation do not count, but dashes at the end do:
/// `Conway--` is not Conway's rule.
fn after_name<'a>(mut entry: &'a [u8], mut name: &[u8]) -> Option<&'a [u8]> {
    while let [byte, rest @ ..] = name {
        match byte {
            b'-' if !matches!(rest, [] | [b'-']) => {}
            // The bytes past ASCII are those of a curly apostrophe or a no-break space.
            b' ' | b'\t' | b'&' | b'\'' | b'_' | 0x80 | 0x99 | 0xa0 | 0xc2 | 0xe2 => {}
            _ => entry = entry.strip_prefix(&[byte.to_ascii_lowercase()])?,
        }
        name = rest;
    }
    entry.strip_prefix(b"=")
}
