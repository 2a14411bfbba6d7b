# PlatformIO does not look for an archive as Arduino does, so this finds the one for the board.
from pathlib import Path

Import("env")

board = env.BoardConfig()
source = Path(Dir("..").srcnode().abspath, "src")
folders = [source / board.get(key, "none") for key in ("build.mcu", "build.cpu")]
folder = next((folder for folder in folders if folder.is_dir()), None)
if folder is None:
    raise SystemExit(f"EmbeddedLife has no archive for {board.get('build.mcu', 'this board')}")
if "-mfloat-abi=hard" in DefaultEnvironment().subst("$CCFLAGS"):
    folder = source / "cortex-m4" / "fpv4-sp-d16-hard"
env.Append(LIBPATH=[str(folder)], LIBS=["embedded_life"])
