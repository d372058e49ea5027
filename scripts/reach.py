#!/usr/bin/env python3
"""Plays each file's clip on each other file's rig, and compares the limbs with the source's.

usage: reach.py DIORAMA FILE[:CLIP]...
"""
import itertools
import json
import math
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

MOMENTS = 24
LIMBS = [(f"{side}_{a}", f"{side}_{b}") for side in ("left", "right") for a, b in
         [("upper_arm", "lower_arm"), ("lower_arm", "hand"), ("upper_leg", "lower_leg"), ("lower_leg", "foot")]]


def poses(diorama, folder, rig, source, clip):
    """Returns, for moments of the clip, the joints by the part that they play, and the mesh's lowest point as a share of its height."""
    animator = {"clip": clip} if rig == source else {"clip": clip, "source": source}
    scene = folder / "pair.scene.yaml"
    scene.write_text(json.dumps({"diorama": 1, "entities": [{"name": "Rig", "components": {"model": {"asset": rig}, "animator": animator}}]}))

    def run(*lines):
        done = subprocess.run([diorama, "run", scene], input="\n".join(lines), text=True, capture_output=True, check=True)
        return [json.loads(line)["result"] for line in done.stdout.splitlines()]

    duration = run("select Rig", "preview time 0")[1]["duration"]
    steps = [(f"preview time {duration * i / (MOMENTS - 1)}", "inspect --bones") for i in range(MOMENTS)]
    results = run("select Rig", "inspect --bones", *itertools.chain(*steps))
    joints = [{b["role"]: b["position"] for b in r["bones"] if b.get("role")} for r in results[1::2]]
    # A rig keeps its own facing, so each is turned until its left is +X.
    x, _, z = (a - b for a, b in zip(joints[0]["left_upper_leg"], joints[0]["right_upper_leg"]))
    x, z = x / math.hypot(x, z), z / math.hypot(x, z)
    turned = [{role: (p[0] * x + p[2] * z, p[1], p[2] * x - p[0] * z) for role, p in pose.items()} for pose in joints[1:]]
    rest, moments = results[1], results[3::2]
    return turned, [r["min"][1] / rest["max"][1] for r in moments] if rest["triangles"] else None


def angle(pose, other, limb):
    a, b = ([q - p for p, q in zip(joints[limb[0]], joints[limb[1]])] for joints in (pose, other))
    return math.degrees(math.acos(max(-1, min(1, sum(x * y for x, y in zip(a, b)) / math.hypot(*a) / math.hypot(*b)))))


def main(diorama, *files):
    with tempfile.TemporaryDirectory() as name:
        folder, clips = Path(name), {}
        for file in files:
            path, _, clip = file.partition(":")
            clips[Path(shutil.copy(path, folder)).name] = clip or "0"
        print("clip, rig, worst limb, the mesh's lowest point above the ground")
        for source, clip in clips.items():
            played = {rig: poses(diorama, folder, rig, source, clip) for rig in clips}
            for rig, (got, soles) in played.items():
                worst = max(angle(a, b, limb) for a, b in zip(played[source][0], got) for limb in LIMBS)
                print(f"{source}, {rig}, {worst:.2f}°, " + (f"{min(soles):+.1%} to {max(soles):+.1%}" if soles else "no mesh"))


if __name__ == "__main__":
    main(*sys.argv[1:])
