package prefabs_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/engine"
)

func TestInstancesHoldTheirSourcesEntities(t *testing.T) {
	b := openTown(t)
	b.expect("status", `{"entities":15,"selected":0,"dirty":false,"mode":"edit"}`)
	b.expect("select A/Post/Bulb; get world", "[1,0,0,0,0,1,0,0,0,0,1,0,4,2,0,1]")
	b.expect("select Street/North/Post/Bulb; get light.range", "7")
	b.contains(b.describe(false), "B/Post transform mesh primitive=cylinder switch opens=B/Post/Bulb\n",
		"opens=Street/North/Post/Bulb\n", "flicker")
	b.run("save")
	b.same("saved,", withIDs(town), b.read("town"))
}

func TestEditsOfMembersBecomeOverrides(t *testing.T) {
	b := openTown(t)
	b.run("select A/Post/Bulb; set light.intensity 9; set name no; add camera; set camera.fov 30")
	b.run("select A/Post; remove mesh; select A/Base; delete; create cube Moth; parent A/Post/no; save")
	b.contains(b.read("town"), `        overrides:
          - entity: $2
            field: light.intensity
            value: 9
          - entity: $2
            field: name
            value: "no"
          - entity: $2
            field: camera
            added: true
          - entity: $2
            field: camera.fov
            value: 30
          - entity: $1
            field: mesh
            removed: true
          - entity: $3
            removed: true
`)
	b.same("saved,", withIDs(lamp), b.read("lamp"))
	b.expect("select B/Post/Bulb; get light.intensity", "5")
	edited, editor := b.describe(true), b.Editor
	b.open("town")
	b.same("reopened,", edited, b.describe(true))

	b.Editor = editor
	b.run(strings.Repeat("undo; ", 8) + "save")
	b.same("undone,", withIDs(town), b.read("town"))
}

func TestOverridesSurviveChangesOfTheSource(t *testing.T) {
	b := openTown(t)
	b.run("select A/Base; set transform.scale.x 3; select A/Post/Bulb; set light.intensity 9; create cube Moth; parent A/Base; save")
	saved := b.read("town")

	b.run("select A/Post/Bulb")
	b.write("lamp", "diorama: 1\nentities:\n  - {id: $3, name: Foot}\n  - {id: $2, name: Globe, components: {light: {intensity: 1, range: 4}}}\n  - {id: $1, name: Pole, parent: $2}\n")
	b.expect("sync; get name", `"Globe"`)
	b.expect("get light.intensity", "9")
	b.expect("get light.range", "4")
	b.expect("select Street/North/Globe/Pole; select A/Foot/Moth; select A/Foot; get transform.scale", "[3,1,1]")

	b.write("lamp", "diorama: 1\nentities:\n  - {id: $2, name: Globe}\n")
	b.contains(b.run("sync; select A; overrides"), `"orphan":"the source has no entity $3"`, `\"Globe\" has no light component`)
	b.contains(b.warnings(), "overrides that no longer apply: 2")
	b.run("select 'A/Foot (missing)'")
	b.refuses("move 1 0 0", "no longer in its prefab's source")
	b.expect("save; status", `{"entities":11,"selected":1,"dirty":false,"mode":"edit"}`)
	b.same("with orphans,", saved, b.read("town"))

	b.write("lamp", lamp)
	b.expect("sync; select A/Base/Moth; select A/Post/Bulb; get light.intensity", "9")
	b.write("lamp", "diorama: 1\nentities:\n  - {id: $3, name: Base}\n")
	b.expect("sync; select A; revert --orphans", "1")
	b.expect("select A/Base; get transform.scale", "[3,1,1]")
}

func TestABrokenSourceKeepsItsLastGoodVersion(t *testing.T) {
	b := openTown(t)
	before := b.describe(true)
	for text, warning := range map[string]string{
		"entities: [":                                "lamp.scene.yaml:1:",
		"<<<<<<< ours\n=======\n>>>>>>> x\n":         "merge conflict",
		strings.ReplaceAll(street, "lamp.", "town."): "cannot contain itself",
	} {
		b.write("lamp", text)
		b.run("sync")
		b.same("with a broken source", before, b.describe(true))
		b.contains(b.warnings(), warning)
	}
	b.must(os.Remove(b.path("lamp")))
	b.run("sync; select A; duplicate")
	b.write("lamp", strings.ReplaceAll(lamp, "Bulb", "Flame"))
	b.run("sync; select A/Post/Flame 'A 2/Post/Flame' Street/North/Post/Flame")
}

func TestAddedChildrenWaitForAMissingSource(t *testing.T) {
	b := openTown(t)
	b.run("create cube Moth; create cube Gnat; select Moth Gnat; parent A/Post/Bulb; save")
	whole, saved := b.describe(true), b.read("town")
	b.must(os.Remove(b.path("lamp")))
	b.open("town")
	b.expect("select Moth; get parent", "null")
	b.write("lamp", lamp)
	b.run("sync; save")
	b.same("with the source back,", whole, b.describe(true))
	b.same("saved,", saved, b.read("town"))

	b.must(os.Remove(b.path("lamp")))
	b.open("town")
	b.run("select A B Street; delete; save; undo; save")
	b.same("undone,", saved, b.read("town"))
	b.run("redo; save")
	b.open("town")
	b.run("select Moth Gnat")
}

func TestAPrefabCannotContainItself(t *testing.T) {
	b := openTown(t)
	b.refuses("create town.scene.yaml", "cannot contain itself: town.scene.yaml contains town.scene.yaml")
	if _, err := os.Stat(b.path("town") + ".meta"); err == nil {
		t.Error("the refused edit wrote a .meta file")
	}
	b.run("select A/Post; open-prefab")
	b.refuses("create town.scene.yaml", "lamp.scene.yaml contains town.scene.yaml contains")
	b.expect("status", `{"entities":3,"selected":0,"dirty":false,"mode":"edit"}`)

	b.open("town")
	b.run("select Street; parent A; select A")
	b.refuses("apply", "cannot contain itself")
}

func TestImpossibleEditsAreRefused(t *testing.T) {
	b := openTown(t)
	b.write("broken", "entities: 7")
	b.refuses("create broken.scene.yaml", "broken.scene.yaml:1:")
	b.run("select Lever A/Post")
	b.refuses("parent B", "part of a prefab")
	b.refuses("make-prefab", "part of a prefab")
	b.refuses("revert", "no such override")
	b.refuses("revert 3", "no override number 3")
	b.run("select A/Post Street/North")
	b.refuses("add prefab", "only in the source")
	b.run("select Lever")
	b.refuses("make-prefab lamp.scene.yaml", "exists already")
	b.refuses("make-prefab ../out", "not inside the project")
	b.refuses("make-prefab lamp.scene.yaml/x", "not a folder")
	b.refuses("unpack-prefab", "not part of a prefab")
}

func TestADragOfAMemberIsOneStepOrNone(t *testing.T) {
	b := openTown(t)
	d, before := b.Active(), b.describe(true)
	b.run("select A/Post")
	for _, commit := range []bool{false, true} {
		tx := d.Begin("Move")
		for x := range 5 {
			moved := engine.IdentityTransform()
			moved.Position = mgl64.Vec3{float64(x) / 4}
			b.must(tx.SetTransform(d.Selection().Active(), moved))
			if x%2 == 1 {
				tx.Refresh()
			}
		}
		if !commit {
			tx.Rollback()
			b.same("after a cancelled drag", before, b.describe(true))
			continue
		}
		b.must(tx.Commit())
	}
	b.contains(b.run("overrides"), `"field":"transform.position","value":"[1, 0, 0]"}]`)
	b.run("undo")
	b.same("undone,", before, b.describe(true))
	b.refuses("undo", "nothing")
}

func TestRevertTakesBackWhatIsChosen(t *testing.T) {
	b := openTown(t)
	before := b.describe(true)
	b.run("select A/Post/Bulb; set light.intensity 9; set light.range 2; add camera; set camera.fov 30; select A/Base; delete; create cube; parent A/Post")
	b.expect("select A/Post/Bulb; revert light.range", "1")
	b.expect("get light.intensity", "9")
	b.expect("revert 2", "2") // the camera, and its field with it
	b.expect("revert", "1")
	b.expect("select A; revert", "2")
	b.same("reverted,", before, b.describe(true))
}

func TestApplyChangesTheSourceAtSave(t *testing.T) {
	b := openTown(t)
	b.run("select A/Post/Bulb; set light.intensity 9; set light.range 2; apply light.intensity")
	b.expect("select Street/North/Post/Bulb; get light.intensity", "9")
	b.same("before saving,", withIDs(lamp), b.read("lamp"))
	b.run("save")
	b.same("applied,", withIDs(strings.Replace(lamp, "intensity: 5", "intensity: 9", 1)), b.read("lamp"))
	b.expect("undo; save; select B/Post/Bulb; get light.intensity", "5")
	b.same("undone,", withIDs(lamp), b.read("lamp"))

	b.run("create cube Moth; parent A/Post/Bulb; add switch; set switch.opens Lever; select A/Post; set switch.opens Moth; select Lever; set switch.opens Moth; select A; apply")
	b.contains(b.describe(false), "B/Post transform mesh primitive=cylinder switch opens=B/Post/Bulb/Moth\n",
		"switch opens=Lever\nA/Base", "Lever transform switch opens=A/Post/Bulb/Moth\n")
	b.refuses("apply", "outside the prefab")

	b.run("select Street/North/Base; set name Plinth; apply; save")
	b.contains(b.read("street"), "entity: $3\n            field: name\n            value: Plinth")
	b.run("select A/Base")
}

func TestMakePrefabKeepsTheSceneAsItLooks(t *testing.T) {
	b := openTown(t)
	b.run("create cube Door; set transform.position [1, 2, 3]; set transform.rotation.y 90; set transform.scale.x 2; add switch; set switch.opens Lever")
	b.run("select A; parent Door; select A/Post; set switch.opens B; select Lever; set switch.opens A/Post/Bulb")
	before, bulb := b.describe(true), b.run("select A/Post/Bulb; get world")
	b.run("select Door; make-prefab parts/gate")
	b.expect("get transform.position", "[1,2,3]")
	b.expect("select gate/Door/A/Post/Bulb; get world", bulb)
	b.contains(b.describe(false), "primitive=cube switch opens=Lever\n", "cylinder switch opens=B\n", "Lever transform switch opens=gate/Door/A/Post/Bulb\n")
	if _, err := os.Stat(b.path("parts/gate")); err == nil {
		t.Error("the prefab was written before a save")
	}
	made := b.describe(true)
	b.run("undo")
	b.same("undone,", before, b.describe(true))
	b.run("redo; save")
	if text := b.read("parts/gate"); strings.Contains(text, id(24)) || strings.Contains(text, id(22)) {
		t.Errorf("the prefab refers to entities outside it:\n%s", text)
	}
	b.must(os.Rename(b.dir+"/parts", b.dir+"/moved"))
	b.open("town")
	b.same("reopened after a move,", made, b.describe(true))
}

func TestUnpackKeepsTheSceneAsItLooks(t *testing.T) {
	for flag, instances := range map[string]int{"": 3, " --completely": 2} {
		b := openTown(t)
		b.run("select Street/North/Post/Bulb; set light.intensity 9; select Street/North/Base; delete")
		b.run("create cube Moth; parent Street/North/Post; select Lever; set switch.opens Street/North/Post")
		exact, looks := b.describe(true), b.describe(false)
		b.run("select Street; unpack-prefab" + flag + "; save")
		b.same("unpacked,", looks, b.describe(false))
		if got := strings.Count(b.read("town"), "source: lamp"); got != instances || strings.Contains(b.read("town"), "street.scene") {
			t.Errorf("unpack-prefab%s left %d lamp instances:\n%s", flag, got, b.read("town"))
		}
		b.run("undo")
		b.same("undone,", exact, b.describe(true))
	}
}

func TestRemovingThePrefabComponentKeepsAddedChildren(t *testing.T) {
	b := openTown(t)
	b.run("create cube Moth; parent A/Post/Bulb")
	before := b.describe(true)
	b.run("select A; remove prefab; select A/Moth; undo")
	b.same("undone,", before, b.describe(true))
}

// BenchmarkUnpackAll should grow in proportion to the instances.
func BenchmarkUnpackAll(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			town := &bench{t: b, dir: b.TempDir()}
			town.write("lamp", lamp)
			town.write("town", "diorama: 1\nentities:\n"+strings.Repeat("  - components: {prefab: {source: lamp.scene.yaml}}\n", count))
			town.open("town")
			for b.Loop() {
				town.run("select --all; unpack-prefab; undo")
			}
		})
	}
}

// BenchmarkEditMembers should not grow with the prefab for one member, and grow
// in proportion for all.
func BenchmarkEditMembers(b *testing.B) {
	for _, size := range []int{100, 10_000} {
		for _, selection := range []string{"M7", "--all"} {
			b.Run(fmt.Sprint("select ", selection, " of ", size), func(b *testing.B) {
				var source strings.Builder
				source.WriteString("diorama: 1\nentities:\n")
				for i := range size {
					fmt.Fprintf(&source, "  - name: M%d\n", i)
				}
				town := &bench{t: b, dir: b.TempDir()}
				town.write("big", source.String())
				town.write("town", "diorama: 1\nentities:\n  - components: {prefab: {source: big.scene.yaml}}\n")
				town.open("town")
				town.run("select " + selection)
				for b.Loop() {
					town.run("set transform.scale.x 2; undo")
				}
			})
		}
	}
}
