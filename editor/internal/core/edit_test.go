package core

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/engine"
)

func TestReparentingUnderUnevenScaleKeepsThePositionAndWarns(t *testing.T) {
	b := openText(t, courtyard)
	b.run("select Lamp", "set transform.scale [1, 2, 3]", "create cube Box", "move 1 2 3", "set transform.rotation [0, 45, 0]")
	before := b.text()
	b.run("parent Lamp")
	b.wantLog("shear")
	if at := b.Active().World().Matrix(b.Active().Selection().Active()).Translation(); at.Sub(mgl64.Vec3{1, 2, 3}).Len() > 1e-5 {
		t.Errorf("the box is at %v", at)
	}
	if b.run("undo"); b.text() != before {
		t.Errorf("undo gave\n%s", b.text())
	}
}

func TestReparentingKeepsTypedNumbersAndMirrors(t *testing.T) {
	b := openText(t, courtyard)
	b.run("create cube", "set transform.scale [1, -2, 1]", "set transform.rotation [0, 450, 0]", "parent Lamp")
	b.want("get transform", `{"position":[-5,0,0],"rotation":[0,450,0],"scale":[1,-2,1]}`)
	b.run("parent Gate")
	b.want("get transform", `{"position":[-4,-1.5,-1],"rotation":[0,360,0],"scale":[1,-2,1]}`)
}

func TestTypedTransformsSurviveMovingAndReopening(t *testing.T) {
	b := openText(t, courtyard)
	b.run("select Lamp", "set transform.scale [-1, 1, 1]", "set transform.rotation [90, -180, 450]", "move 0.1 0 1e-7", "move 0.2 0 0", "save")
	again := openText(t, b.file())
	again.run("select Lamp")
	again.want("get transform", `{"position":[5.3,0,1e-7],"rotation":[90,-180,450],"scale":[-1,1,1]}`)
}

func TestDeleteSaveUndoSaveRestoresTheFile(t *testing.T) {
	b := openText(t, courtyard)
	b.run("select Lamp", "delete", "save")
	if strings.Contains(b.file(), "Lamp") {
		t.Fatal("the lamp is still in the file")
	}
	b.run("undo", "save")
	b.wantFile(courtyard)
	b.want("get name", `"Lamp"`)
}

func TestSettingOneElementOfSeveralEntitiesIsOneStep(t *testing.T) {
	b := openText(t, courtyard)
	b.run("select Gate Lamp", "set transform.position.y 2", "save")
	b.wantFile(replaced(courtyard, "[1, 1.5, -4]", "[1, 2, -4]", "[5, 0, 0]", "[5, 2, 0]"))
	b.run("select --none", "undo", "save")
	b.wantFile(courtyard)
	b.want("status", `{"entities":4,"selected":2,"dirty":false,"mode":"edit"}`)
}

func TestSaveUndoEditIsUnsaved(t *testing.T) {
	b := openText(t, courtyard)
	b.run("select Gate", "move 1 0 0", "save", "undo")
	b.wantDirty(true)
	b.run("redo")
	b.wantDirty(false)
	b.run("undo", "move 2 0 0")
	b.wantDirty(true)
}

func TestAScriptsEditIsAStepEvenWhenItChangesNothing(t *testing.T) {
	b := openText(t, courtyard)
	b.run("select Gate", "set name Gate")
	b.wantDirty(false)
	b.run("move 1 0 0", "add mesh", "undo")
	b.want("get transform.position.x", "2")
}

func TestADragIsOneSmallStepOrNone(t *testing.T) {
	b := openText(t, courtyard)
	d := b.Active()
	gate, _ := d.Resolve("Gate")
	drag := func(end float64) *Tx {
		tx, at := d.Begin("Drag"), *d.World().Transforms.Get(gate)
		for _, at.Position[0] = range []float64{2, 3, 4, 5, 6, 7, end} {
			b.must(tx.SetTransform(gate, at))
		}
		return tx
	}
	drag(9).Rollback()
	b.must(drag(1).Commit())
	if d.History().Len() != 0 || b.text() != courtyard {
		t.Fatal("a cancelled drag, or one that came back, left a step")
	}
	open := drag(9)
	b.run("select Lamp", "set name Torch")
	if !open.Ended() || d.History().Len() != 2 || d.History().Size() > 500 {
		t.Fatalf("%d steps take %d bytes", d.History().Len(), d.History().Size())
	}
	b.crash()
	b.recover()
	b.run("select Gate")
	b.want("get transform.position.x", "9")
}

func TestSetGivesAMeshItsMaterial(t *testing.T) {
	b := openText(t, courtyard)
	b.run("create empty Handle")
	b.refuse("set material.color #ff0000", "has no material component")
	b.run("create cube", "set material.color #ff0000")
	b.want("get material.color", `"#ff0000"`)
	b.run("undo")
	b.refuse("get material.color", "has no material component")
}

func TestImpossibleEditsAreRefusedWhole(t *testing.T) {
	b := openText(t, courtyard)
	b.refuse("undo", "nothing to undo")
	b.refuse("delete", "nothing is selected")
	b.run("create empty Handle", "select Lamp Lever")
	for line, reason := range map[string]string{
		"parent Lever/Handle":                 "own descendant",
		"parent Handle":                       "matches 2 entities: Lever/Handle (0000",
		"set light.intensity 2":               `"Lever" has no light component`,
		"remove light":                        `"Lever" has no light component`,
		"remove transform":                    "cannot be removed",
		"set transform.position [1, 2]":       "transform.position",
		"set transform.position [.nan, 0, 0]": "transform.position",
		"set transform.position.w 1":          "it has x, y, z",
		"set transform.size 1":                "it has position, rotation, scale",
		"set grid.major 1":                    "below the minimum",
		"add grid":                            "a setting of the scene",
		"add wings":                           `no component "wings"`,
		"move 1 2":                            "usage: move X Y Z",
		"move 1 NaN 0":                        "not a finite number",
		"create dragon":                       "the kinds are",
		"select 'Gate":                        "never closed",
		"delete Gate":                         "usage: delete",
		"dup":                                 "did you mean duplicate?",
		"redo":                                "nothing to redo",
	} {
		b.refuse(line, reason)
	}
}

func TestTextIsLiteralUnlessQuoted(t *testing.T) {
	b := openText(t, courtyard)
	b.run("select Gate")
	for typed, want := range map[string]string{
		`no`: `"no"`, `a: b # c`: `"a: b # c"`, `Bob's 100%s`: `"Bob's 100%s"`, `宝箱`: `"宝箱"`,
		`" padded "`: `" padded "`, `'it''s'`: `"it's"`, `"a" and "b"`: `"\"a\" and \"b\""`, `""`: `""`,
	} {
		b.run("set name " + typed)
		b.want("get name", want)
	}
	b.run("add material", "set material.color #CC331A")
	b.want("get material.color", `"#cc331a"`)
}

func TestCopiesGetNewIDsAndTheirReferencesFollow(t *testing.T) {
	for _, copying := range [][]string{{"duplicate"}, {"copy", "paste"}} {
		b := openText(t, courtyard)
		b.run("select Lever")
		b.run(copying...)
		b.want("get name", `"Lever 2"`)
		b.want("get switch.opens", `"00000000-0000-4000-8000-000000000002"`)
		lever := b.run("get id")
		b.run(`select "Lever 2/Handle"`)
		b.want("get hinge.on", lever)
		b.want("get parent", lever)
	}
}

func TestPasteKeepsTheWorldPlaceBetweenScenes(t *testing.T) {
	b := openText(t, courtyard)
	b.run("create cube", "move 1 2 3", "parent Gate", "cut")
	_, err := b.NewScene()
	b.must(err)
	b.run("paste")
	b.want("get transform", `{"position":[1,2,3],"rotation":[0,0,0],"scale":[1,1,1]}`)
}

func TestGroupReorderAndUngroup(t *testing.T) {
	b := openText(t, courtyard)
	w := b.Active().World()
	wantOrder := func(want string) {
		t.Helper()
		var paths []string
		for e := range w.Descendants(w.Root()) {
			paths = append(paths, PathOf(w, e))
		}
		if got := strings.Join(paths, " "); got != want {
			t.Fatalf("the hierarchy is %s, want %s", got, want)
		}
	}
	b.run("select Lamp Gate", "group G")
	wantOrder("G G/Gate G/Lamp Lever Lever/Handle")
	b.want("get transform.position", "[3,0.75,-2]")
	b.run("reorder down")
	wantOrder("Lever Lever/Handle G G/Gate G/Lamp")
	b.run("ungroup", "reorder up")
	wantOrder("Gate Lamp Lever Lever/Handle")
	b.want("get transform.position", "[5,0,0]")
}

func TestSelectAllMakesTheLastInTheFileActiveAndMovesRootsOnly(t *testing.T) {
	b := openText(t, "diorama: 1\nentities:\n  - {name: Child, parent: 00000000-0000-4000-8000-000000000001}\n"+
		"  - {name: Parent, id: 00000000-0000-4000-8000-000000000001}\n")
	b.run("select --all", "move 1 0 0")
	b.want("get name", `"Parent"`)
	b.run("select /Parent/Child")
	b.want("get world", "[1,0,0,0,0,1,0,0,0,0,1,0,1,0,0,1]")
}

func TestPlayLeavesTheSceneSelectionAndHistory(t *testing.T) {
	b := openText(t, courtyard)
	b.run("select Gate", "move 1 0 0")
	before := b.text()
	b.must(b.Active().StartPlay())
	b.run("select Lamp", "delete", "create cube", "save")
	b.Active().StopPlay()
	b.wantFile(before)
	b.want("get name", `"Gate"`)
	b.want("history", `{"steps":["Move Gate"],"position":1}`)
}

func TestRound(t *testing.T) {
	tenth := 0.1
	for n, want := range map[float64]float64{
		tenth + 0.2: 0.3, 1.0 / 3: 0.333333, 1e-7: 1e-7, 1e20: 1e20, -1e-17: 0, 100000.12345678912: 100000.123457, 0.01 / 3: 0.00333333,
	} {
		if got := Round(n); got != want || math.Signbit(got) {
			t.Errorf("Round(%v) is %v, want %v", n, got, want)
		}
	}
}

func TestWordsSplitAsInAShellAndJoinBack(t *testing.T) {
	want := []string{"a b", `c"d`, "", `e\f`, "g h", "#i"}
	for _, line := range []string{`'a b'  "c\"d" "" "e\f" g\ h #i`, JoinWords(want)} {
		if got, err := SplitWords(line); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s gives %q, %v", line, got, err)
		}
	}
}

func TestListsAreReadAndWrittenByPosition(t *testing.T) {
	b := openText(t, courtyard)
	b.run("select Gate", "add model", "set model.materials [{slot: Wood}]", "set model.materials.0.slot Old Oak", "undo", "redo")
	b.want("get model.materials", `[{"asset":null,"slot":"Old Oak"}]`)
	b.refuse("set model.materials.1.slot Iron", "no item 1 in a list of 1")
	b.run("reset model")
	if slots := b.Active().World().Models.Get(b.Active().Selection().Active()).Materials; !slices.Equal(slots, []engine.MaterialSlot(nil)) {
		t.Errorf("reset left %v", slots)
	}
}
