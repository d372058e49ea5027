package main

import "fmt"

func size(x, y, z float64) string { return fmt.Sprintf("[%g, %g, %g]", x, y, z) }

func (n entity) block(x, y, z float64, fields ...string) entity {
	return n.with("block", append(fields, "size", size(x, y, z))...)
}

func (n entity) painted(color string) entity {
	return n.with("material", "color", `"`+color+`"`, "roughness", "0.9")
}

// keyed gives the entity a timeline that waits for a trigger, and then eases one field between two values.
func (n entity) keyed(field string, seconds float64, from, to string) entity {
	return n.with("timeline", "autoplay", "false", "tracks",
		fmt.Sprintf("[{field: %s, keys: [{time: 0, value: %s, ease: smooth}, {time: %g, value: %s}]}]", field, from, seconds, to))
}

// buildDoor fills the prefab of a door that opens as someone nears and shuts behind them.
func buildDoor(top entity) {
	hinge := top.child("Hinge").at(-0.6, 0, 0).keyed("transform.rotation", 0.6, "[0, 0, 0]", "[0, 100, 0]")
	top.child("Threshold").at(0, 1, 0).with("collider", "size", "[2, 2, 3.6]", "trigger", "true").
		with("trigger", "action", "play", "exit_action", "reverse", "target", hinge.id().String())
	leaf := hinge.child("Leaf").at(0.6, 0, 0).block(1.2, 2.2, 0.08).painted("#7a4a28")
	leaf.child("Handle").at(0.45, 1.05, 0).scaled(0.08, 0.08, 0.22).with("mesh", "primitive", "sphere").with("material", "asset", "materials/gold.material.yaml")
}

// addHall blocks out a room that is lit by its hearth and by the sun through its windows.
func addHall(hall entity) {
	const width, height, depth, wall = 6.4, 3.2, 5.2, 0.2
	hall.at(8.4, -0.18, -6.4).turned(-10).painted("#f0e2c4").
		block(width, height, depth, "hollow", "0.2", "faces", "[{face: floor, material: materials/boards.material.yaml}]")
	hall.child("Doorway").at(0, wall, depth/2).block(1.2, 2.2, 0.6, "cut", "true")
	hall.child("Door").at(0, wall, depth/2-wall/2).prefab("door")
	for i, p := range [][3]float64{{-2, depth / 2, 0}, {2, depth / 2, 0}, {-width / 2, -1, 90}, {-width / 2, 1, 90}, {width / 2, 0, 90}} {
		hall.child(numbered("Window", i)).at(p[0], 1.1, p[1]).turned(p[2]).block(1.1, 1.5, 0.6, "shape", "arch", "thickness", "0", "cut", "true")
	}
	for i, side := range []float64{1, -1} {
		hall.child(numbered("Roof", i)).at(0, height, side*(depth+0.8)/4).turned(90-90*side).painted("#b8503a").
			block(width+0.6, 1.9, (depth+0.8)/2, "shape", "wedge")
	}
	for i, p := range [][2]float64{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
		hall.child(numbered("Post", i)).at(p[0]*width/2, 0, p[1]*depth/2).block(0.3, height, 0.3).painted("#573a26")
	}
	chimney := hall.child("Chimney").at(1.2, wall, -depth/2+0.6).block(1.3, 5.2, 0.8).painted("#b3aca0")
	chimney.child("Hearth").at(0, 0.1, 0.2).block(0.9, 1.1, 0.7, "shape", "arch", "thickness", "0", "cut", "true")
	chimney.child("Fire").at(0, 0.55, 0.45).with("light", "color", `"#ffa050"`, "intensity", "1", "range", "8", "flicker", "0.3")
	hall.child("Rug").at(-0.6, wall, 0.2).block(3, 0.02, 2.4).painted("#b32f3a")
	table := hall.child("Table").at(-2, wall, -1.6).block(1.6, 0.8, 0.9).painted("#94643c")
	table.child("Leg Room 1").block(1.36, 0.72, 1, "cut", "true")
	table.child("Leg Room 2").block(1.7, 0.72, 0.66, "cut", "true")
	hall.child("Barrel").at(2.5, wall, 1.8).model("barrel").solid()
}
