package clitest

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// expectScript runs lines on a scene. One that holds " => " must be answered with the text after that.
func (u user) expectScript(scene, script string) {
	u.t.Helper()
	var commands, wanted []string
	for line := range strings.SplitSeq(strings.ReplaceAll(strings.TrimSpace(script), ";", "\n"), "\n") {
		command, want, _ := strings.Cut(line, " => ")
		commands, wanted = append(commands, strings.TrimSpace(command)), append(wanted, want)
	}
	editor := u.start("run", "--keep-going", scene)
	defer editor.kill()
	for i, command := range commands {
		var answer struct {
			OK     bool
			Result json.RawMessage
			Error  string
		}
		if _, err := fmt.Fprintln(editor.input, command); err != nil || !editor.answers.Scan() {
			u.t.Fatalf("%s got no answer: %v", command, err)
		}
		line := editor.answers.Text()
		if err := json.Unmarshal([]byte(line), &answer); err != nil {
			u.t.Fatalf("%s: %v", command, err)
		}
		if got := strings.ReplaceAll(string(answer.Result), " ", "") + answer.Error; !strings.Contains(got, wanted[i]) || !answer.OK && wanted[i] == "" {
			u.t.Errorf("command %d, %s, gave %s, want %s", i+1, command, line, wanted[i])
		}
	}
}

const doorPrefab = `diorama: 1
entities:
  - id: 6f1c2a3e-8d54-4b0a-9c77-2e5f0a9b1d40
    name: Doorway
    components:
      collider: {size: [3, 2, 5], center: [0, 1, 0]}
      trigger: {action: play, exit_action: reverse}
  - name: Leaf
    parent: 6f1c2a3e-8d54-4b0a-9c77-2e5f0a9b1d40
    components:
      block: {size: [2, 2.2, 0.1]}
      timeline:
        autoplay: false
        tracks:
          - field: transform.position
            keys: [{time: 0, value: [0, 0, 0]}, {time: 0.5, value: [2, 0, 0]}]
`

func TestADoorPrefabOpensForThePlayerAndShutsBehind(t *testing.T) {
	u := newUser(t)
	u.write("door.scene.yaml", doorPrefab)
	u.write("a.scene.yaml", "diorama: 1\nentities: []\n")
	u.expectScript("a.scene.yaml", `
		create door.scene.yaml Near; create door.scene.yaml Far; move 20 0 0
		play-from 0 0 6; input 0 -1; step 120
		select Near/Doorway/Leaf; get transform.position => [2,0,0]
		select Far/Doorway/Leaf; get transform.position => [0,0,0]
		step 120; select Player; get transform.position => [0,0.9,-6]
		select Near/Doorway/Leaf; get transform.position => [0,0,0]
		stop; status => "entities":6
		select Near/Doorway; set trigger.action none; set trigger.exit_action none
		set trigger.use_action alternate; set trigger.prompt Open
		play-from 0 0 2; input 0 -1; step 60; sim-status => "prompt":"Open"
		select Player; get transform.position => [0,0.9,0.35
		input 0 0 use; step 40; select Near/Doorway/Leaf; get transform.position => [2,0,0]
		input 0 0 use; step 40; get transform.position => [0,0,0]`)
}

func TestALiftCarriesThePlayerInTheTickInWhichItMoves(t *testing.T) {
	u := newUser(t)
	u.write("a.scene.yaml", "diorama: 1\nentities: []\n")
	u.expectScript("a.scene.yaml", `
		create block Lift; set block.size [3, 0.2, 3]; add timeline
		set timeline.tracks [{field: transform.position, keys: [{time: 0, value: [0, 0, 0]}, {time: 1, value: [6, 3, 0]}]}]
		create player; move 0 0.2 0
		play; step 30; get transform.position => [3,2.6,0]
		step 60; get transform.position => [6,4.1,0]
		input 0 0 jump; step 10; get transform.position.y => 4.7
		first-person => true
		look 90 0; sim-status => "forward":[-1,0,0]
		set character.jump_height 0; input 0 0 jump => cannot jump`)
}

func TestChosenEditsFromPlayAreKeptAsOneStep(t *testing.T) {
	u := newUser(t)
	u.write("lamp.scene.yaml", "diorama: 1\nentities:\n  - {name: Bulb, components: {light: {}}}\n")
	u.write("a.scene.yaml", "diorama: 1\nentities: []\n")
	u.expectScript("a.scene.yaml", `
		create lamp.scene.yaml Lamp; create cube Crate; add rigid_body; create cube Junk; create player; save
		keep-changes => no edit
		play; step 30; play-changes => []
		select Player; set character.speed 4; set character.speed 5; set character.armor 9; undo
		select Lamp/Bulb; set light.range 3; select Junk; delete
		create sphere Ball; move 0 2 0; create cube Scrap; delete
		select Crate; remove rigid_body; set name Box; parent Player
		select Lamp; duplicate; step 30
		keep-changes Nobody => is none of the
		status => "mode":"play"
		keep-changes Player light.range 3 Ball => 4
		status => "mode":"edit"
		select Player; get character.speed => 5
		get character.armor => 0
		select Lamp; get prefab.overrides => range
		select Ball; get transform.position => [0,2,0]
		select Junk => Junk
		select Crate; get transform.position => [0,0,0]
		undo; status => "dirty":false
		keep-changes; select Player/Box; get rigid_body.mass => rigid_body
		status => "entities":7
		play-changes => []
		save`)
	u.run(0, "", "check", "a.scene.yaml")
}

func TestKeyedThingsGetTriggersAndMoveAlikeAsPrefabs(t *testing.T) {
	u := newUser(t)
	u.write("a.scene.yaml", "diorama: 1\nentities: []\n")
	u.expectScript("a.scene.yaml", `
		create block Door; set block.size [2, 2, 0.1]; add-trigger near => no timeline
		move 10 0 0; key transform.position 0; key transform.position 0.5 [12, 0, 0]
		timeline time 0.5; add-trigger near; timeline stop; make-prefab gate; move 0 0 -5
		create block Lift; set block.size [3, 0.2, 3]; move -10 1 0; rotate y 90
		key transform.position.y 0; key transform.position.y 1 4
		add-trigger ride; make-prefab lift; move 0 -1 0
		play-from 10 0 0; input 0 -1; step 90; select gate/Door; get world => 12,0,-5,1]
		step 120; get world => 10,0,-5,1]
		stop; play-from -10 0 4; input 0 -1; step 70; input 0 0; step 90
		select Player; get transform.position => [-10,4.1,0.5]
		input 0 -1; step 240; select lift/Lift; get world => -10,0,0,1]`)
}

func TestAHingedDoorSwingsAboutItsEdgeAndPushesThePlayer(t *testing.T) {
	u := newUser(t)
	u.write("a.scene.yaml", "diorama: 1\nentities: []\n")
	u.expectScript("a.scene.yaml", `
		create block Door; set block.size [2, 2, 0.1]; move 5 0 0; hinge left; get transform.position => [4,0,0]
		key transform.rotation.y 0; key transform.rotation.y 1 -90; add-trigger use
		play-from 5 0 0.6; step; input 0 0 use; step 70
		select Door; get world => 4,0,1,1]
		select Player; get transform.position.x => 3.6`)
}
