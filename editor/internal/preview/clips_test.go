package preview_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/preview"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/internal/samples/character"
	"github.com/diorama-editor/diorama/internal/test/rigtest"
)

func (f *fixture) clipNames() string {
	f.run("preview")
	var names []string
	for _, c := range f.Clips().Clips {
		names = append(names, c.Name)
	}
	return strings.Join(names, " ")
}

func (f *fixture) animator() engine.Animator { return *f.doc.World().Animators.Get(f.Subject()) }

// expectAsInAGame checks that the preview shows what the saved animator gives after some seconds.
func (f *fixture) expectAsInAGame(seconds float64) {
	f.Helper()
	game := f.doc.World().Clone()
	_, err := anim.PoseWorld(game, f.doc.Library(), "", seconds)
	f.must(err)
	for i, node := range game.Skinnings.Get(f.Subject()).Nodes {
		if f.pose().Nodes[i].Translation().Sub(node.Translation()).Len() > 1e-4 {
			f.Fatalf("node %d is not where a game has it", i)
		}
	}
}

// addMixamo writes a folder of clips as Mixamo gives them.
func (f *fixture) addMixamo() {
	f.must(os.Mkdir(filepath.Join(f.dir, "mixamo"), 0o755))
	figure := rigtest.Mixamo.Figure()
	for name, reach := range map[string]float64{"Breathing Idle": 0, "Walking": 25} {
		f.write("mixamo/"+name+".glb", figure.Model(name, false, figure.Clip("mixamo.com", 1, figure.Walk(reach, 0, reach/15))))
	}
	f.run("sync", "select Hero")
}

func TestCutsAndEventsAreUndoneAndOutlastAnExport(t *testing.T) {
	f := open(t, "main.scene.yaml")
	f.run("select Hero", "preview clip Idle", "clip event blink 1.5", "clip event yawn 2.5", "preview range 1 2", "clip cut Glance", "clip loop off", "clip move-event blink 0.5 wink 0.25")
	if clip, _ := f.Clip(); clip.Duration != 1 || !slices.Equal(clip.Events, []assets.Event{{Name: "wink", Time: 0.25}}) {
		t.Fatalf("the cut is %g s with %v", clip.Duration, clip.Events)
	}
	f.run("preview time 0.4")
	f.expectPose(0, 1.4)
	f.run("preview clip Walk", "clip rename Stroll")
	if got := f.clipNames(); got != "Idle Stroll Run Attack Glance" || f.animator().Clip != "Stroll" {
		t.Errorf("the clips are %s, and the animator plays %s", got, f.animator().Clip)
	}
	again := character.Build(character.Guard)
	slices.Reverse(again.Clips)
	f.write("hero.glb", again)
	if f.run("sync", "preview clip Walk"); f.clipNames() != "Attack Run Stroll Idle Glance" {
		t.Errorf("after an export the clips are %s", f.clipNames())
	}
	for line, want := range map[string]string{
		"clip cut Idle 0 0.5": "already", "clip cut 7 0 0.5": "numbers", "clip cut Far 0 9": "not a part", "clip event late 9": "not in",
		"clip remove-event none": "no such event", "clip range 0 0.5": "not cut", "clip loop often": "usage",
	} {
		if _, err := f.ed.Exec(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", line, err, want)
		}
	}
	f.run(slices.Repeat([]string{"undo"}, 6)...)
	meta, _ := os.ReadFile(filepath.Join(f.dir, "hero.glb.meta"))
	if got := f.clipNames(); got != "Attack Run Walk Idle" || strings.Contains(string(meta), "clips") {
		t.Errorf("after undoing the clips are %s, with:\n%s", got, meta)
	}
}

func TestUseInAnimatorKeepsTheRangeOrTheBlend(t *testing.T) {
	f := open(t, "main.scene.yaml")
	f.run("select Hero", "preview clip Idle", "preview range 1 2", "use-clip", "preview time 1.25")
	f.expectAsInAGame(1.25) // a lap and a quarter
	f.run("preview blend Run 0.25")
	if _, err := f.ed.Exec("use-clip"); err == nil || !strings.Contains(err.Error(), "cannot keep both") {
		t.Errorf("with both: %v", err)
	}
	f.run("preview clip Walk", "preview blend Run 0.25", "use-clip", "preview clip Attack", "use-layer", "preview animator", "preview play")
	f.ed.Update(0)
	f.ed.Update(0.2)
	if f.expectAsInAGame(0.2); f.animator().Parameter != 0.25 || !strings.Contains(f.saved(), "spine") {
		t.Errorf("the file is:\n%s", f.saved())
	}
}

func TestAFolderOfClipsMakesAModelWalk(t *testing.T) {
	f := open(t, "main.scene.yaml")
	f.addMixamo()
	f.run("remove animator", "add-clips mixamo", "add-clips mixamo/Walking.glb", "preview time 0.3")
	if a := f.animator(); a.Clip != "Walking" || !a.InPlace || f.clipNames() != "Idle Walk Run Attack Breathing Idle Walking" {
		t.Errorf("it plays %+v of %s", a, f.clipNames())
	}
	f.expectAsInAGame(0.3)
	if f.run("blend-gaits", "preview parameter 0.4"); !f.ShowsAnimator() || !f.animator().BySpeed || f.GroundSpeed("Walking") < 1 {
		t.Errorf("it plays %+v, and the walk goes %g m/s", f.animator(), f.GroundSpeed("Walking"))
	}
}

func TestABoneMapIsCorrectedInTheAsset(t *testing.T) {
	f := open(t, "main.scene.yaml")
	f.addMixamo()
	pair := func(part string) (source, target string) {
		m := f.BoneMap(false)
		found := m.Pairs[slices.IndexFunc(m.Pairs, func(p preview.Pair) bool { return p.Part == part })]
		return m.Source.Model.Nodes[found.Source].Name, m.Target.Model.Nodes[max(found.Target, 0)].Name
	}
	f.run("add-clips mixamo", "preview clip Walking", "bone-map head Cape", "bone-map --source chest mixamorig:Spine1")
	if _, target := pair("head"); target != "Cape" {
		t.Errorf("the head is %s", target)
	}
	if source, _ := pair("chest"); source != "mixamorig:Spine1" {
		t.Errorf("the clip's chest is %s", source)
	}
	lost := character.Build(character.Hero)
	lost.Nodes[lost.Node("Cape")].Name = "Cloak"
	f.write("hero.glb", lost)
	f.run("sync", "preview")
	if clip, _ := f.Clip(); len(clip.Tracks) > 0 || !strings.Contains(clip.Warnings[0], `"Cape"`) {
		t.Errorf("with a lost bone: %q", clip.Warnings)
	}
	f.run("bone-map head --auto")
	if _, target := pair("head"); target != "Head" {
		t.Errorf("the head is %s", target)
	}
}
