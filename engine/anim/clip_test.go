package anim_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/geom"
)

func clipOf(t *testing.T, tracks ...assets.Track) *anim.Clip {
	m := rig(3)
	m.Clips = []assets.Clip{{Name: "Test", Tracks: tracks}}
	_, clip := bind(t, m, anim.Source{Model: m})
	return clip
}

func alongX(values ...float32) (out []float32) {
	for _, v := range values {
		out = append(out, v, 0, 0)
	}
	return out
}

func TestKeysPlayAsAuthored(t *testing.T) {
	for name, c := range map[string]struct {
		track assets.Track
		want  map[float32]float32
	}{
		"step":   {assets.Track{Interpolation: assets.Step, Times: []float32{1, 2, 4}, Values: alongX(10, 20, 40)}, map[float32]float32{0: 10, 1.99: 10, 2: 20, 3.9: 20, 4: 40, 9: 40}},
		"linear": {assets.Track{Times: []float32{1, 2, 6}, Values: alongX(10, 20, 60)}, map[float32]float32{-1: 10, 1.5: 15, 2.5: 25, 5: 50, 7: 60}},
		"a cut":  {assets.Track{Times: []float32{0, 1, 1, 2}, Values: alongX(0, 1, 5, 6)}, map[float32]float32{0.5: 0.5, 1: 5, 1.5: 5.5}},
		"a key":  {assets.Track{Times: []float32{0}, Values: alongX(3)}, map[float32]float32{0: 3, 1: 3}},
		// x = t³ from 1 to 3, which a cubic reproduces exactly.
		"spline": {assets.Track{Interpolation: assets.CubicSpline, Times: []float32{1, 3}, Values: alongX(99, 1, 3, 27, 27, 99)}, map[float32]float32{0: 1, 1.5: 3.375, 2: 8, 4: 27}},
	} {
		clip := clipOf(t, c.track)
		for seconds, want := range c.want {
			if got := sample(clip, seconds).Locals[0].Position[0]; !near(got, want) {
				t.Errorf("%s at %g s: %g, want %g", name, seconds, got, want)
			}
		}
	}
}

func TestRotationTakesTheShortestPathAtConstantSpeed(t *testing.T) {
	for degrees := float32(1); degrees < 360; degrees += 7 {
		clip := clipOf(t, assets.Track{Property: assets.Rotation, Times: []float32{0, 1}, Values: slices.Concat(turnY(0), turnY(degrees))})
		for _, fraction := range []float32{0.1, 0.25, 0.5, 0.9} {
			got, want := quatValues(sample(clip, fraction).Locals[0].Rotation), turnY(float32(math.Remainder(float64(degrees), 360))*fraction)
			for i := range got {
				if math.Abs(float64(got[i]-want[i])) > 3e-6 {
					t.Fatalf("%g of the way to %g°: %v, want %v", fraction, degrees, got, want)
				}
			}
		}
	}
}

func TestBadKeysAreNamedAndNeverReachThePose(t *testing.T) {
	nan := float32(math.NaN())
	for want, track := range map[string]assets.Track{
		"out of order":        {Times: []float32{2, 0, 1}, Values: alongX(2, 0, 1)},
		"key 1 is not":        {Times: []float32{0, 1, 2}, Values: alongX(0, nan, 2)},
		"key 0 is not":        {Times: []float32{nan, 0, 2}, Values: alongX(9, 0, 2)},
		"no key is":           {Property: assets.Rotation, Times: []float32{0}, Values: make([]float32, 4)},
		"need 3 each":         {Times: []float32{0, 1}, Values: alongX(1)},
		"the model has 4 nod": {Node: 9, Times: []float32{0}, Values: alongX(1)},
	} {
		clip := clipOf(t, track)
		if len(clip.Warnings) != 1 || !strings.Contains(clip.Warnings[0], want) || !strings.Contains(clip.Warnings[0], `clip "Test"`) {
			t.Errorf("warnings %q, want one with %q", clip.Warnings, want)
		}
		if got := sample(clip, 0.5).Locals[0]; !near(got.Position[0], float32(len(clip.Tracks))/2) || !near(got.Rotation.W, 1) {
			t.Errorf("%s: the pose is %v", want, got)
		}
	}
}

func TestBrokenRigsAreRefusedByName(t *testing.T) {
	for want, damage := range map[string]func(*assets.Model){
		"vertex 1 uses joint 7":   func(m *assets.Model) { m.Meshes[0].Surfaces[0].Joints[1][0] = 7 },
		"weights of vertex 2 add": func(m *assets.Model) { m.Meshes[0].Surfaces[0].Weights[2] = [4]float32{} },
		"skin 0, is missing":      func(m *assets.Model) { m.Skins = nil },
		"joint 1 is node 50":      func(m *assets.Model) { m.Skins[0].Joints[1] = 50 },
		"does not come before":    func(m *assets.Model) { m.Nodes[0].Parent = 2 },
	} {
		m := rig(3)
		damage(m)
		if _, err := anim.NewSkeleton(m); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnOverflowingPoseFallsBackToRest(t *testing.T) {
	m, huge := rig(3), []float32{1e30, 1e30, 1e30}
	m.Clips = []assets.Clip{{Tracks: []assets.Track{
		{Node: 0, Property: assets.Scale, Times: []float32{0}, Values: huge}, {Node: 1, Property: assets.Scale, Times: []float32{0}, Values: huge},
	}}}
	if pose, err := anim.PoseModel(m, 0, 0); err != nil || pose.Nodes[2] != m.Nodes[2].Rest {
		t.Errorf("got %v, %v", pose.Nodes, err)
	}
}

func TestFindClip(t *testing.T) {
	m := &assets.Model{Name: "fox.glb", Clips: []assets.Clip{{Name: "Walk"}, {}, {Name: "0"}}}
	for name, want := range map[string]int{"Walk": 0, "1": 1, "0": 2} {
		if got, err := anim.FindClip(m, name); got != want || err != nil {
			t.Errorf("%q: %d, %v", name, got, err)
		}
	}
	if _, err := anim.FindClip(m, "Run"); err == nil || !strings.Contains(err.Error(), "Walk, 1 (unnamed), 0") {
		t.Errorf("got %v, want the clips listed", err)
	}
}

func TestAncestorsThatAreNotBonesMoveTheSkin(t *testing.T) {
	m := rig(3)
	// The root leaves the skin, and its vertices go to the next bone.
	m.Skins[0].Joints[0], m.Skins[0].InverseBinds[0] = 1, m.Skins[0].InverseBinds[1]
	m.Clips = []assets.Clip{slide("Slide", 0, 10)}
	pose, _ := anim.PoseModel(m, 0, 99)
	rest := slices.Collect(anim.Triangles(m, nil))
	for i, triangle := range slices.Collect(anim.Triangles(m, pose)) {
		if moved := triangle[0].Sub(rest[i][0]); moved.Sub(mgl64.Vec3{10, -0.25, 0}).Len() > 1e-5 {
			t.Errorf("triangle %d moved by %v", i, moved)
		}
	}
}

func TestBoundsHoldEveryPosedVertexOfALargeRig(t *testing.T) {
	m := rig(1500)
	surface := &m.Meshes[0].Surfaces[0]
	surface.Targets = []assets.MorphTarget{{Positions: slices.Repeat([]mgl32.Vec3{{0, 0, 1}}, len(surface.Positions))}}
	m.Meshes[0].Targets, m.Nodes[1500].Weights = []string{"Push"}, []float32{0}
	clip := dance(m, rand.New(rand.NewPCG(1, 2)))
	clip.Tracks = append(clip.Tracks, assets.Track{Node: 1500, Property: assets.Weights, Times: []float32{1, 2}, Values: []float32{0, -3}})
	m.Clips = []assets.Clip{clip}
	for _, seconds := range []float64{0, 0.71, 1.5, 2} {
		pose, err := anim.PoseModel(m, 0, seconds)
		if err != nil {
			t.Fatal(err)
		}
		exact, slack := geom.EmptyBox(), mgl64.Vec3{1e-5, 1e-5, 1e-5}
		for triangle := range anim.Triangles(m, pose) {
			exact = exact.Extend(triangle[0]).Extend(triangle[1]).Extend(triangle[2])
		}
		roomy := geom.Box{Min: pose.Bounds.Min.Sub(slack), Max: pose.Bounds.Max.Add(slack)}
		if !roomy.Contains(exact.Min) || !roomy.Contains(exact.Max) || pose.Bounds.Size().Len() > 2*exact.Size().Len() {
			t.Errorf("at %g s the bounds are %v around %v", seconds, pose.Bounds, exact)
		}
		if want := float32(-3 * max(seconds-1, 0)); !near(pose.Weights[0], want) {
			t.Errorf("at %g s the weight is %g, want %g", seconds, pose.Weights[0], want)
		}
	}
}

func TestInPlaceRemovesTravelAndKeepsBounceAndSway(t *testing.T) {
	m := rig(3)
	m.Clips = []assets.Clip{
		{Tracks: []assets.Track{{Times: []float32{0, 1}, Values: []float32{1, 0, 0, 1, 2, 5}}}},
		{Tracks: []assets.Track{{Times: []float32{0, 1, 2}, Values: alongX(0, 0.05, 0)}}},
	}
	for i, want := range []mgl32.Vec3{{1, 2, 0}, {0.05, 0, 0}} {
		if _, clip := bind(t, m, anim.Source{Model: m, Clip: i, InPlace: true}); sample(clip, 1).Locals[0].Position != want {
			t.Errorf("clip %d: the root is at %v, want %v", i, sample(clip, 1).Locals[0].Position, want)
		}
	}
	if m.Clips[0].Tracks[0].Values[5] != 5 {
		t.Error("the model's own keys were changed")
	}
}

func TestClipsOfAnotherFilePlayByBoneName(t *testing.T) {
	// The source has no mesh, a name prefix, a bone more and is in centimetres under a Z-up root.
	source := &assets.Model{Name: "moves.fbx", Nodes: []assets.Node{assets.NewNode("Armature", assets.None)}}
	source.Nodes[0].Rotation = mgl32.QuatRotate(-math.Pi/2, mgl32.Vec3{1, 0, 0})
	upright := source.Nodes[0].Rotation.Conjugate()
	for i, name := range []string{"rig:Bone0", "rig:Bone1", "rig:Bone2", "rig:Tail"} {
		source.Nodes = append(source.Nodes, assets.NewNode(name, i))
		source.Nodes[i+1].Position = mgl32.Vec3{0, 25, 0}
	}
	key := []float32{0}
	source.Clips = []assets.Clip{{Tracks: []assets.Track{
		{Node: 1, Times: key, Values: []float32{100, 0, 50}},
		{Node: 1, Property: assets.Rotation, Times: key, Values: quatValues(upright)},
		{Node: 2, Property: assets.Rotation, Times: key, Values: quatValues(mgl32.QuatRotate(math.Pi/2, mgl32.Vec3{0, 0, 1}))},
		{Node: 3, Times: key, Values: []float32{0, 25, 0}},
		{Node: 4, Times: key, Values: alongX(1)},
	}}}
	skeleton, clip := bind(t, rig(3), anim.Source{Model: measure(source)})
	if !slices.Equal(clip.Unmatched, []string{"rig:Tail"}) {
		t.Errorf("unmatched: %q", clip.Unmatched)
	}
	var skinning engine.Skinning
	skeleton.Skin(new(sample(clip, 0)), &skinning)
	if got := skinning.Nodes[2].Translation(); got.Sub(mgl32.Vec3{0.75, 0.75, 0}).Len() > 1e-5 {
		t.Errorf("the last bone is at %v", got)
	}
}

func TestManagerSharesAndReleases(t *testing.T) {
	var manager anim.Manager
	m := rig(3)
	m.Clips = []assets.Clip{slide("A", 0, 1)}
	skeleton, _ := manager.AddSkeleton(m)
	clip := manager.AddClip(skeleton, anim.Source{Model: m})
	if again, _ := manager.AddSkeleton(m); again != skeleton || manager.AddClip(skeleton, anim.Source{Model: m}) != clip || manager.Clip(clip).Name != "A" {
		t.Error("adding twice gave other handles")
	}
	manager.Release(func(*assets.Model) bool { return false })
	if fresh, _ := manager.AddSkeleton(m); fresh == skeleton || manager.Skeleton(skeleton) != nil || manager.Clip(clip) != nil {
		t.Error("a released handle still works")
	}
}
