package main

import (
	"errors"
	"strconv"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/project"
	"github.com/diorama-editor/diorama/scenes"
)

func writeScenes(out files) error {
	registry := scenes.NewRegistry()
	if _, err := project.Parse(project.FileName, []byte(projectFile), registry); err != nil {
		return err
	}
	lantern, coin, level := newScene(registry, "Lantern"), newScene(registry, "Coin"), newScene(registry, "Courtyard")
	flame := lantern.top().child("Post").model("lantern").post("0.3").
		child("Flame").at(0, 1.65, 0.6).with("light", "color", `"#ffb866"`, "intensity", "0.7", "range", "5", "shadows", "false")
	coin.top().child("Coin").at(0, 0.55, 0).rotated(90, 0).scaled(0.42, 0.07, 0.42).
		with("mesh", "primitive", "cylinder").with("material", "asset", "materials/gold.material.yaml").with("dropped_item", "item", "coin")

	door := newScene(registry, "Door")
	buildDoor(door.top())

	top := level.top()
	addSky(top)
	addPeople(top.child("People"))
	addKeep(top.child("Keep"))
	addVillage(top.child("Village"), flame)
	addHall(top.child("Hall"))
	addCoins(top.child("Coins"))
	addGround(top.child("Ground"))
	addPlants(top.child("Plants"))

	failures := writeIsland(out)
	for path, s := range map[string]*scene{prefabPath("lantern"): lantern, prefabPath("coin"): coin, prefabPath("door"): door, project.MainScene: level} {
		text, err := s.text()
		out[path], failures = text, errors.Join(failures, err)
	}
	return failures
}

func numbered(name string, i int) string { return name + " " + strconv.Itoa(i+1) }

func addSky(top entity) {
	top.with("environment", "sky_color", `"#5d7fc0"`, "horizon_color", `"#f3c9a5"`, "ground_color", `"#55699a"`,
		"ambient", "0.8", "bounce", "true", "bloom", "1", "occlusion", "1", "shadow_distance", "70")
	top.with("simulation", "currency", "coin")
	top.with("grid", "height", "-5")
	top.child("Sun").at(-12, 10, 12).rotated(-30, -48).with("light", "type", "directional", "color", `"#ffd9ad"`, "intensity", "1.15")
	top.child("Camera").at(17.5, 17, 31).rotated(-27, 28).with("camera", "fov", "40", "primary", "true")
}

func addPeople(people entity) {
	people.child("Hero").at(3.5, 0, 8.5).turned(-160).figure("hero").
		with("character", "kind", "player", "faction", "village", "speed", "3", "damage", "25").with("inventory")
	people.child("Merchant").at(9, 0, 4.7).turned(-20).figure("villager").
		with("character").with("merchant").with("inventory", "items", "[{item: key}]")
	people.child("Villager").at(-7, 0, 6).turned(70).figure("villager").with("animator", "start", "0.7").
		with("character", "speed", "1.4").with("behavior", "type", "wander", "radius", "4")
	round := people.child("Guard's Round").with("spline", "closed", "true", "points", "[[-7, 0, 0.4], [3.5, 0, -0.5], [5, 0, 6], [-4, 0, 7.6]]")
	people.child("Guard").at(-2.6, 0, -0.3).turned(30).figure("guard").
		with("character", "faction", "village", "speed", "1.4").with("behavior", "type", "patrol", "target", round.id().String())
	people.child("Raider").at(-4, 0, -7.2).figure("raider").
		with("character", "faction", "raiders", "speed", "2.2", "health", "70").with("behavior", "type", "guard", "radius", "4", "sight", "4")
}

func addKeep(keep entity) {
	keep.at(-5, 0, -6)
	for i, p := range [][3]float64{{-4, 4, 0}, {4, 4, 0}, {-4, -4, 0}, {0, -4, 0}, {4, -4, 0}, {-6, 2, 90}, {-6, -2, 90}, {6, 2, 90}, {6, -2, 90}} {
		keep.child(numbered("Wall", i)).at(p[0], 0, p[1]).turned(p[2]).model("wall").solid()
	}
	for i, p := range [][3]float64{{-6, 4, 1}, {6, 4, 1}, {-6, -4, 1.2}, {6, -4, 1}} {
		keep.child(numbered("Tower", i)).at(p[0], 0, p[1]).scaled(p[2], p[2], p[2]).model("tower").post("2.4")
	}
	gate := keep.child("Gate").at(0, 0, 4).model("gate").with("collider", "shape", "mesh")
	bars := gate.child("Portcullis").model("portcullis").solid().keyed("transform.position", 0.8, "[0, 0, 0]", "[0, 2.3, 0]")
	gate.child("Pressure Plate").at(0, 0.05, 2).scaled(1.1, 0.1, 1.1).with("mesh", "primitive", "cylinder").
		with("material", "asset", "materials/gold.material.yaml").
		with("collider", "size", "[1, 10, 1]", "trigger", "true").
		with("trigger", "action", "play", "target", bars.id().String(), "once", "true", "text", "The portcullis opens. A raider waits inside.")
	keep.child("Dais").at(-1.5, 0.1, -2.4).scaled(3, 0.2, 2).with("mesh", "primitive", "cube").with("material", "color", `"#a8353f"`, "roughness", "1").solid()
	keep.child("Chest").at(-1.5, 0.2, -2.6).model("chest").solid().with("container", "lock", "1").
		with("inventory", "items", "[{item: crown}, {item: coin, count: 20}]").with("note", "text", "The merchant sells the key.")
	keep.child("Chest Light").at(-1.5, 4, -1.5).rotated(-75, 0).
		with("light", "type", "spot", "color", `"#ffd28a"`, "intensity", "1.6", "range", "7", "angle", "55")
}

func addVillage(village, flame entity) {
	village.child("Welcome").at(3.5, 1, 8.5).with("collider", "size", "[2, 2, 2]", "trigger", "true").
		with("trigger", "once", "true", "text", "Gather five coins, buy the merchant's key, and take the crown from the keep.")
	fountain := village.child("Fountain").at(0, 0, 4.5).model("fountain").post("3")
	fountain.child("Glow").at(0, 3, 0).with("light", "color", `"#6fd2ff"`, "intensity", "0.5", "range", "5", "shadows", "false")
	village.child("Cottage").at(cottageX, cottageY, cottageZ).turned(-35).model("cottage").with("collider", "size", "[5.4, 3, 4.2]", "center", "[0, 1.5, 0]")
	village.child("Stall").at(9, 0, 2.3).turned(-50).model("stall").with("collider", "size", "[2.6, 0.9, 0.6]", "center", "[0, 0.45, 0.75]")
	village.child("Lantern 1").at(-7.6, 0, 1.2).turned(90).prefab("lantern")
	village.child("Lantern 2").at(5.2, 0, -2.6).turned(30).prefab("lantern")
	village.child("Lantern 3").at(-3.6, 0, 8.6).turned(110).
		prefab("lantern", engine.Override{Entity: flame.id(), Field: "light.color", Value: `"#ff9147"`})
	for i, p := range [][4]float64{{11.6, 0, 4.4, 15}, {11.5, 0.8, 4.4, 40}, {12.3, 0, 3.4, -10}} {
		village.child(numbered("Crate", i)).at(p[0], p[1], p[2]).turned(p[3]).model("crate").solid().with("rigid_body", "mass", "20")
	}
	for i, p := range [][2]float64{{11.3, -2.4}, {12.2, -2.6}, {-0.6, -8.6}} {
		village.child(numbered("Barrel", i)).at(p[0], 0, p[1]).model("barrel").solid()
	}
	for i, points := range []string{"[[4.6, 0, 12], [9, 0, 12.2], [13, 0, 10.5], [14, 0, 5], [13.6, 0, -1]]", "[[0.8, 0, 12], [-5, 0, 12.4], [-11, 0, 11.6], [-13.6, 0, 7.5]]"} {
		village.child(numbered("Fence", i)).with("spline", "points", points, "ground", "true", "repeat", modelPath("fence"), "align", "joined")
	}
}

func addCoins(coins entity) {
	for i, p := range [][2]float64{{0.5, 9.6}, {-4.6, 5}, {-9.5, 3}, {3.4, -4.5}, {7.5, 7.5}, {11.8, -0.8}} {
		coins.child(numbered("Coin", i)).at(p[0], 0, p[1]).turned(float64(i * 25 % 60)).prefab("coin")
	}
}

func addGround(ground entity) {
	addIsland(ground)
	ground.child("Sea").at(0, seaLevel, 0).scaled(2000, 1, 2000).with("mesh", "primitive", "plane").with("material", "finish", "water")
	ground.child("Plaza").at(0, 0, 4.5).model("plaza")
	for i, p := range [][3]float64{{-5, -4, 0}, {-5, -2, 0}, {-5, 0, 0}, {-4.1, 1.7, 48}, {4.3, 2, -55}, {5.9, 0.6, -42}, {7, -1.1, -25}, {7.5, -2.9, -10}, {2.1, 9.2, 22}, {2.7, 11, 15}} {
		ground.child(numbered("Path", i)).at(p[0], 0, p[1]).turned(p[2]).model("paving")
	}
	for i, p := range [][3]float64{{0, 16, 0}, {0, -30, 0}, {22, 0, 90}, {-30, 0, 90}} {
		ground.child(numbered("Edge", i)).at(p[0], 0, p[1]).turned(p[2]).with("collider", "size", size(islandSize, 20, 0.2))
	}
}

func addPlants(plants entity) {
	for _, kind := range []struct {
		name, model string
		places      [][3]float64 // x, z and size
	}{
		{"Oak", "oak", [][3]float64{{3.6, -10.6, 1.3}}},
		{"Maple", "maple", [][3]float64{{-10.5, 9.3, 1.1}}},
		{"Bush", "bush", [][3]float64{{10.8, 9.8, 1.1}, {-8.5, -0.8, 0.9}, {3.6, -6.5, 1}}},
		{"Rock", "rock", [][3]float64{{11.4, 8.6, 0.8}, {-2.5, 11, 0.8}, {-11.5, 6, 1.1}, {12.6, 0.8, 0.7}}},
	} {
		for i, p := range kind.places {
			plant := plants.child(numbered(kind.name, i)).at(p[0], 0, p[1]).turned(float64(i*67%360)).scaled(p[2], p[2], p[2]).model(kind.model)
			switch kind.model {
			case "rock":
				plant.solid()
			case "bush":
				plant.with("harvestable", "item", "berries", "yield", "2", "respawn", "20")
			default:
				plant.post("0.5")
			}
		}
	}
}
