package clitest

import (
	"encoding/json"
	"image"
	"image/color"
	"math"
	"strings"
	"testing"
)

const filmedScene = `diorama: 1
entities:
  - name: Red
    components:
      mesh: {primitive: cube}
      material: {color: "#ff0000", unlit: true}
      timeline:
        autoplay: false
        tracks:
          - {field: material.color, keys: [{time: 0, value: "#ff0000"}, {time: 1, value: "#0000ff"}]}
          - {target: 6f1c2a3e-8d54-4b0a-9c77-2e5f0a9b1d40, field: cut, keys: [{time: 1}]}
          - {field: lamp.glow, keys: [{time: 0, value: 1}]}
  - {name: Green, components: {transform: {position: [9, 0, 0]}, mesh: {primitive: cube}, material: {color: "#00ff00", unlit: true}}}
  - {name: Main, components: {transform: {position: [0, 0, 3]}, camera: {primary: true}}}
  - {id: 6f1c2a3e-8d54-4b0a-9c77-2e5f0a9b1d40, name: Side, components: {transform: {position: [9, 0, 3]}, camera: {}}}
`

func TestRenderFilmsATimeline(t *testing.T) {
	u := newUser(t)
	u.write("a.scene.yaml", filmedScene)
	_, warnings := u.run(0, "", "render", "a.scene.yaml", "-o", "frame-###.png", "--size", "20x20", "--fps", "2")
	wantText(t, warnings, "track 3 (lamp.glow) is kept")
	for name, want := range map[string]color.NRGBA{"frame-000.png": {255, 0, 0, 255}, "frame-001.png": {128, 0, 128, 255}, "frame-002.png": {0, 255, 0, 255}} {
		u.wantPicture(name, image.Pt(20, 20), want)
	}
	u.run(0, "", "render", "a.scene.yaml", "-o", "end.png", "--size", "20x20", "--timeline", "Red", "--time", "1", "--camera", "Main")
	u.wantPicture("end.png", image.Pt(20, 20), color.NRGBA{0, 0, 255, 255})
}

func TestATimelineInAPrefabDrivesItsOwnInstance(t *testing.T) {
	u := newUser(t)
	u.write("a.scene.yaml", "diorama: 1\nentities: []\n")
	out, _ := u.run(0, `create empty Lift
create cube Deck
parent Lift
timeline open Lift
timeline record on
timeline time 1
move 0 6 0
timeline record off
select Lift
make-prefab lift
set name A
duplicate
set name B
select B/Lift
set timeline.speed 0.5
select A/Lift
copy
paste
set name C
set timeline.speed 2
play
step 20
select A/Lift/Deck
get transform.position.y
select B/Lift/Deck
get transform.position.y
select C/Deck
get transform.position.y
`, "run", "a.scene.yaml")
	lines := strings.Split(strings.TrimSpace(out), "\n")
	for i, want := range []float64{2, 1, 4} {
		var answer struct{ Result float64 }
		if line := lines[len(lines)-5+2*i]; json.Unmarshal([]byte(line), &answer) != nil || math.Abs(answer.Result-want) > 1e-6 {
			t.Errorf("deck %d: %s, want %g", i, line, want)
		}
	}
}
