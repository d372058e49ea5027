#!/usr/bin/env python3
"""Measures the peak memory of rendering a wall of cubes with a different 4096 x 4096 texture each.

textures.py DIR COUNT DIORAMA...    needs ImageMagick; DIR takes about 15 MB a texture

Every fifth file is a PNG and the rest are JPEG. Every third cube uses its image as a normal map.
Each program runs with an empty cache, and then again with the cache that it left.
"""
import math
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path


def write_project(folder, count):
    folder.mkdir(parents=True)
    subprocess.run(["convert", "-size", "1024x1024", "plasma:fractal", "-resize", "400%", "-attenuate", "0.25", "+noise", "Gaussian", "-depth", "8",
                    "-write", folder / "base.jpg", "-define", "png:compression-level=2", folder / "base.png"], check=True)
    side, lines = math.ceil(math.sqrt(count)), ["diorama: 1", "entities:"]
    for i in range(count):
        name = f"{i}.png" if i % 5 == 0 else f"{i}.jpg"
        # Bytes after the end make each file a different image to a program that compares contents.
        (folder / name).write_bytes((folder / f"base{Path(name).suffix}").read_bytes() + str(i).encode())
        lines += [f"  - name: Cube{i}", "    components:", f"      transform: {{position: [{1.2 * (i % side)}, {1.2 * (i // side)}, 0]}}",
                  "      mesh: {primitive: cube}", f"      material: {{{'normal_map' if i % 3 == 2 else 'texture'}: {name}}}"]
    (folder / "main.scene.yaml").write_text("\n".join(lines) + "\n")


def main(folder, count, *programs):
    folder = Path(folder).resolve()
    if not (folder / "main.scene.yaml").exists():
        write_project(folder, int(count))
    for program in programs:
        for cache in ("empty cache", "cached"):
            start = time.time()
            child = subprocess.Popen([program, "render", folder / "main.scene.yaml", "--size", "1280x720", "-o", folder / "out.png"],
                                     env={**os.environ, "XDG_CACHE_HOME": str(folder / ".cache")})
            _, status, usage = os.wait4(child.pid, 0)
            if status:
                sys.exit(f"{program} failed")
            print(f"{program}, {cache}: {usage.ru_maxrss / 1024:.0f} MB at the peak, "
                  f"{usage.ru_utime + usage.ru_stime:.0f} s of CPU, {time.time() - start:.0f} s", flush=True)
        shutil.rmtree(folder / ".cache", ignore_errors=True)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 3 else sys.exit(__doc__)
