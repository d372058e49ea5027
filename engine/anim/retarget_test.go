package anim_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/anim/humanoid"
	"github.com/diorama-editor/diorama/internal/test/proptest"
	"github.com/diorama-editor/diorama/internal/test/rigtest"
)

func skinAt(skeleton *anim.Skeleton, clip *anim.Clip, seconds float32) *engine.Skinning {
	var skinning engine.Skinning
	skeleton.Skin(new(sample(clip, seconds)), &skinning)
	return &skinning
}

// joint returns where a role is, in the body's axes and before the figure's size.
func joint(f *rigtest.Figure, pose *engine.Skinning, role string) mgl64.Vec3 {
	back, _ := new(f.Placement()).Inverse()
	return back.Point(humanoid.Wide(pose.Nodes[pose.Model.Node(f.Bones[f.Bone(role)].Name)].Translation()))
}

func angle(a, b mgl64.Vec3) float64 { return mgl64.RadToDeg(math.Atan2(a.Cross(b).Len(), a.Dot(b))) }

func anonymous(f *rigtest.Figure) *rigtest.Figure {
	for i := range f.Bones {
		f.Bones[i].Name = fmt.Sprint("n", i*7919%1009)
	}
	return f
}

func TestEveryConventionIsRecognised(t *testing.T) {
	for _, c := range rigtest.Conventions {
		for _, skin := range []bool{true, false} {
			f := c.Figure()
			rig := humanoid.Recognise(f.Model(c.Name, skin, f.Clip("Walk", 0.1, f.Walk(25, 0, 0))))
			for role := range humanoid.RoleCount {
				if want := f.Bone(role.String()); rig.Method != humanoid.ByNames || rig.Nodes[role] != want+min(want+1, 1) {
					t.Errorf("%s, skinned %t, method %d: %s is node %d, want bone %d", c.Name, skin, rig.Method, role, rig.Nodes[role], want)
				}
			}
		}
		f := anonymous(c.Figure())
		rig := humanoid.Recognise(f.Model(c.Name, true))
		for role := range humanoid.RoleCount {
			if part := role.On(humanoid.Left); part == humanoid.Head || part >= humanoid.UpperArm && f.Bone(role.String()) >= 0 {
				// Bones that start in one place cannot be told apart.
				if node := rig.Nodes[role]; rig.Method != humanoid.ByShape || node < 1 || f.Bones[node-1].At != f.Bones[f.Bone(role.String())].At {
					t.Errorf("%s without names, method %d: %s is node %d, want %d", c.Name, rig.Method, role, node, f.Bone(role.String())+1)
				}
			}
		}
	}
}

func TestEveryConventionPlaysEveryOthersWalk(t *testing.T) {
	for i, from := range rigtest.Conventions {
		a := from.Figure()
		source := a.Model(from.Name, i%2 == 0, a.Clip("Walk", 1, a.Walk(28, 0, 1.9)))
		sourceSkeleton, native := bind(t, source, anim.Source{Model: source})
		for j, to := range rigtest.Conventions {
			b := to.Figure()
			if b.Size = 0.7; (i+j)%3 == 0 {
				anonymous(b)
			}
			target := b.Model(to.Name, true)
			skeleton, clip := bind(t, target, anim.Source{Model: source})
			if len(clip.Warnings) > 0 {
				t.Errorf("%s on %s: %q", from.Name, to.Name, clip.Warnings)
			}
			if fault := compareWalks(a, b, func(seconds float32) (_, _ *engine.Skinning) {
				return skinAt(sourceSkeleton, native, seconds), skinAt(skeleton, clip, seconds)
			}); fault != "" {
				t.Errorf("%s on %s: %s", from.Name, to.Name, fault)
			}
		}
	}
}

func compareWalks(a, b *rigtest.Figure, poses func(seconds float32) (want, got *engine.Skinning)) string {
	rest := func(role string) mgl64.Vec3 { return b.Bones[b.Bone(role)].At }
	for _, seconds := range []float32{0, 0.2, 0.4, 0.7, 1} {
		want, got := poses(seconds)
		lowest := math.Inf(1)
		for _, side := range []string{"left_", "right_"} {
			for _, bone := range []struct {
				from, to string
				slack    float64
			}{{"upper_arm", "lower_arm", 1}, {"lower_arm", "hand", 1}, {"upper_leg", "lower_leg", 1}, {"lower_leg", "foot", 1}, {"index_1", "index_2", 8}, {"thumb_1", "thumb_2", 8}} {
				if from, to := side+bone.from, side+bone.to; a.Bone(to) >= 0 && b.Bone(to) >= 0 {
					if off := angle(joint(a, want, to).Sub(joint(a, want, from)), joint(b, got, to).Sub(joint(b, got, from))); off > bone.slack {
						return fmt.Sprintf("at %g s %s is %.1f° off", seconds, from, off)
					}
				}
			}
			// The walk keeps its feet flat.
			if off := angle(joint(b, got, side+"toes").Sub(joint(b, got, side+"foot")), rest(side+"toes").Sub(rest(side+"foot"))); off > 3 {
				return fmt.Sprintf("at %g s %sfoot is tilted by %.1f°", seconds, side, off)
			}
			lowest = min(lowest, joint(b, got, side+"foot")[1]-rest(side + "foot")[1])
		}
		if math.Abs(lowest) > 0.015 {
			return fmt.Sprintf("at %g s the lower foot is %.3f m above the ground", seconds, lowest)
		}
		if way := joint(b, got, "left_upper_leg").Sub(rest("left_upper_leg"))[2]; math.Abs(way-1.9*float64(seconds)*b.Leg()) > 0.02 {
			return fmt.Sprintf("at %g s it has gone %.3f m", seconds, way)
		}
		if off := angle(joint(b, got, "head").Sub(joint(b, got, "hips")), joint(a, want, "head").Sub(joint(a, want, "hips"))); off > 10 {
			return fmt.Sprintf("at %g s the trunk is %.1f° off", seconds, off)
		}
		if gap := joint(b, got, "left_upper_arm").Sub(joint(b, got, "chest")).Len() - rest("left_upper_arm").Sub(rest("chest")).Len(); math.Abs(gap) > 0.01 {
			return fmt.Sprintf("at %g s the arm has left the chest by %.3f m", seconds, gap)
		}
	}
	return ""
}

func TestARenamedRerolledRescaledAndReposedRigGivesTheSameMesh(t *testing.T) {
	proptest.Check(t, func(r *rapid.T) {
		c := rapid.SampledFrom(rigtest.Conventions).Draw(r, "convention")
		a, b := c.Figure(), c.Figure()
		between := func(name string, low, high int) float64 { return float64(rapid.IntRange(low, high).Draw(r, name)) }
		if rapid.Bool().Draw(r, "renamed") {
			anonymous(b)
		}
		for i := range b.Bones {
			b.Bones[i].Spin = geom.EulerToQuat(mgl64.Vec3{between("x", -180, 180), between("y", -180, 180), between("z", -180, 180)})
		}
		b.Unit, b.Size, b.ZUp, b.Yaw = math.Pow(10, between("unit", -2, 2)), between("size", 1, 40)/10, rapid.Bool().Draw(r, "z up"), 45*between("yaw", 0, 7)
		b.ArmsDown, b.ElbowsBent, b.LegsApart = between("arms", -10, 80), between("elbows", 0, 40), between("legs", 0, 9)
		source, target := a.Model("source", true, a.Clip("Walk", 0.2, a.Walk(30, 0.1, 1))), b.Model("target", true)
		sourceSkeleton, native := bind(t, source, anim.Source{Model: source})
		skeleton, clip := bind(t, target, anim.Source{Model: source})
		seconds := float32(between("frame", 0, 6)) / 30
		want := slices.Collect(anim.Triangles(source, skinAt(sourceSkeleton, native, seconds)))
		backA, _ := new(a.Placement()).Inverse()
		backB, _ := new(b.Placement()).Inverse()
		for i, got := range slices.Collect(anim.Triangles(target, skinAt(skeleton, clip, seconds))) {
			// A bone that is not in line with its limb's swing shows the swing's little twist.
			if off := backB.Point(got[1]).Sub(backA.Point(want[i][1])).Len(); off > 0.012 {
				r.Fatalf("a vertex of %s is %.4f m off", a.Bones[source.Meshes[0].Surfaces[0].Joints[3*i][0]].Name, off)
			}
		}
	})
}

func TestAnIdenticalRigPlaysTheSameKeys(t *testing.T) {
	f := rigtest.Mixamo.Figure()
	walk := f.Clip("mixamo.com", 1, f.Walk(25, 0, 2))
	target := f.Model("character", true, walk)
	_, native := bind(t, target, anim.Source{Model: target})
	// A download without skin may be saved in the middle of its clip.
	f.ArmsDown, f.ElbowsBent = 60, 80
	for _, source := range []*assets.Model{rigtest.Mixamo.Figure().Model("copy", true, walk), f.Model("walk", false, walk)} {
		_, clip := bind(t, target, anim.Source{Model: source})
		if got, want := sample(clip, 0.31), sample(native, 0.31); !slices.Equal(got.Locals, want.Locals) {
			t.Errorf("%s plays differently", source.Name)
		}
	}
}

func TestOtherRigsMatchByNameWithRestCorrection(t *testing.T) {
	// A rig whose arms are the legs of a horse is no humanoid.
	horse := func() *rigtest.Figure {
		f := rigtest.Unity.Figure()
		for i := range f.Bones {
			if at := &f.Bones[i].At; at[1] > 0.95 {
				*at = mgl64.Vec3{at[0], 0.95 + at[2], at[1] - 0.95}
			}
		}
		return f
	}
	a, b := horse(), horse()
	b.Along, b.Roll, b.Unit, b.Size, b.Yaw, b.ArmsDown = mgl64.Vec3{0, 0, 1}, 20, 0.01, 3, 180, 40
	source, target := a.Model("source", true, a.Clip("Walk", 1, a.Walk(25, 0, 2))), b.Model("target", true)
	sourceSkeleton, native := bind(t, source, anim.Source{Model: source})
	skeleton, clip := bind(t, target, anim.Source{Model: source})
	want, got := skinAt(sourceSkeleton, native, 0.4), skinAt(skeleton, clip, 0.4)
	for _, role := range []string{"hips", "head", "left_toes", "right_index_3"} {
		if off := joint(a, want, role).Sub(joint(b, got, role)).Len(); off > 0.005 || humanoid.Recognise(source).Method != humanoid.NotHumanoid {
			t.Errorf("%s is %.3f m off", role, off)
		}
	}
}

func TestBadMatchesWarnAndABoneMapCorrects(t *testing.T) {
	a, b := rigtest.Mixamo.Figure(), rigtest.Unreal.Figure()
	source := a.Model("walk.fbx", false, a.Clip("Walk", 1, a.Walk(25, 0, 0)))
	mapped := func(pairs ...assets.BonePair) *assets.Model {
		m := b.Model("hero.glb", true)
		m.BoneMap = pairs
		return m
	}
	snake := rig(3)
	snake.Nodes[1].Name = "Spine"
	for want, c := range map[string]struct {
		target *assets.Model
		rests  bool
	}{
		`clip "Walk": it fits no bone of rig.glb`: {rig(3), true},
		`poor match: only 1 of the`:               {snake, false},
		`left_hand to the bone "Gone"`:            {mapped(assets.BonePair{Part: "left_hand", Node: "Gone"}), true},
		`was found for left_lower_arm`:            {mapped(assets.BonePair{Part: "left_lower_arm"}), false},
	} {
		skeleton, clip := bind(t, c.target, anim.Source{Model: source})
		if rests := slices.Equal(sample(clip, 0.3).Locals, skeleton.Rest().Locals); len(clip.Warnings) != 1 || !strings.Contains(clip.Warnings[0], want) || rests != c.rests {
			t.Errorf("warnings %q and rest pose %t, want %q", clip.Warnings, rests, want)
		}
	}
	target := mapped(assets.BonePair{Part: "head", Node: "neck_02"})
	if _, clip := bind(t, target, anim.Source{Model: source}); slices.ContainsFunc(clip.Tracks, func(t assets.Track) bool { return t.Node == target.Node("head") }) {
		t.Error("the bone that the map took the head from still moves")
	}
}
