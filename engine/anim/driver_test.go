package anim_test

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
)

func slider() *assets.Model {
	m := rig(3)
	m.Clips = []assets.Clip{
		slide("Slide", 0, 1), slide("Ten", 10, 10), slide("Twenty", 20, 20),
		{Name: "Pose", Tracks: []assets.Track{{Times: []float32{0}, Values: alongX(7)}}},
	}
	return m
}

func TestModesAndSpeeds(t *testing.T) {
	for name, c := range map[string]struct {
		animator engine.Animator
		want     []float32 // every 0.4 s
	}{
		"loop":           {engine.Animator{Clip: "Slide", Speed: 1, Loop: true}, []float32{0.4, 0.8, 0.2, 0.6}},
		"once":           {engine.Animator{Clip: "Slide", Speed: 1}, []float32{0.4, 0.8, 1, 1}},
		"backwards":      {engine.Animator{Clip: "Slide", Speed: -1, Loop: true}, []float32{0.6, 0.2, 0.8}},
		"once backwards": {engine.Animator{Clip: "Slide", Speed: -1}, []float32{0.6, 0.2, 0, 0}},
		"ping-pong":      {engine.Animator{Clip: "Slide", Speed: 2, Loop: true, PingPong: true}, []float32{0.8, 0.4, 0.4, 0.8}},
		"there and back": {engine.Animator{Clip: "Slide", Speed: 2, PingPong: true}, []float32{0.8, 0.4, 0, 0}},
		"very fast":      {engine.Animator{Clip: "Slide", Speed: 1001, Loop: true}, []float32{0.4, 0.8}},
		"paused part in": {engine.Animator{Clip: "Slide", Start: 0.3}, []float32{0.3, 0.3}},
		"no length":      {engine.Animator{Clip: "Pose", Speed: -3, Loop: true}, []float32{7, 7}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, 1, slider())
			e := s.spawn(c.animator)
			s.must(s.tick.Tick(0))
			for _, x := range c.want {
				s.expect(e, 0.4, x)
			}
		})
	}
}

func TestCrossFadesAreContinuousWhenInterrupted(t *testing.T) {
	s := newStage(t, 1, slider())
	e := s.spawn(engine.Animator{Clip: "Ten", Speed: 1, Loop: true, Fade: 1})
	s.expect(e, 0.1, 10)
	s.world.Animators.Mut(e).Clip = "Twenty"
	s.expect(e, 0.5, 15)
	s.world.Animators.Mut(e).Clip = "Pose"
	s.expect(e, 0, 15)
	s.expect(e, 0.5, 11)
	s.expect(e, 0.5, 7)
	s.world.Animators.Mut(e).Clip = ""
	s.expect(e, 0.5, 3.5)
	s.expect(e, 0.5, 0)
}

func TestRestartAndChangeOfPace(t *testing.T) {
	s := newStage(t, 1, slider())
	e := s.spawn(engine.Animator{Clip: "Slide", Speed: 1})
	s.expect(e, 2, 1)
	s.expect(e, 1, 1)
	anim.Restart(s.world, e)
	s.expect(e, 0.25, 0.25)
	s.world.Animators.Mut(e).Speed = 2
	s.expect(e, 0.25, 0.75)
}

func TestPausedEntitiesAreNotVisitedAndShareTheirPose(t *testing.T) {
	s := newStage(t, 1, slider())
	a, b := s.spawn(engine.Animator{Clip: "Slide"}), s.spawn(engine.Animator{Clip: "Slide"})
	s.expect(a, 0.1, 0)
	if &s.world.Skinnings.Get(a).Nodes[0] != &s.world.Skinnings.Get(b).Nodes[0] {
		t.Error("two entities that never moved have a pose each")
	}
	s.world.Animators.Mut(a).Speed = 1
	s.expect(a, 0.5, 0.5)
	s.expect(b, 0, 0)
	s.world.Animators.Mut(a).Speed = 0
	s.expect(a, 0.1, 0.5)
	version := s.world.Skinnings.Version()
	if s.expect(a, 0.1, 0.5); s.driver.Moving() != 0 || s.world.Skinnings.Version() != version {
		t.Errorf("%d paused entities were posed", s.driver.Moving())
	}
}

func TestAReloadKeepsTheClipAndTime(t *testing.T) {
	s := newStage(t, 1, slider())
	e := s.spawn(engine.Animator{Clip: "Slide", Speed: 1, Loop: true, Fade: 1})
	s.expect(e, 0.25, 0.25)
	old := anim.SkeletonHandle(s.world.Skeletons.Get(e).Handle)
	changed := rig(7)
	changed.Clips = []assets.Clip{slide("New", 5, 5), slide("Slide", 0, 100)}
	s.write("rig.glb", changed)
	s.library.Sync()
	s.expect(e, 0.25, 50)
	if s.driver.Manager().Skeleton(old) != nil {
		t.Error("the old skeleton is still held")
	}
}

func TestProblemsAreReportedOnce(t *testing.T) {
	s := newStage(t, 1, slider())
	s.spawn(engine.Animator{Clip: "Sprint", Speed: 1})
	lost := s.spawn(engine.Animator{Clip: "Sprint", Speed: 1})
	s.world.Models.Remove(s.spawn(engine.Animator{Clip: "Slide"}))
	s.must(s.tick.Tick(0.1))
	s.must(s.tick.Tick(0.1))
	if len(s.warnings) != 2 || !strings.Contains(s.warnings[0], "Slide, Ten, Twenty, Pose") || !strings.Contains(s.warnings[1], "no skeleton") || s.world.Skinnings.Has(lost) {
		t.Errorf("warnings: %q", s.warnings)
	}
}

func TestAttachedEntitiesFollowTheirBoneAtTheirOwnSize(t *testing.T) {
	m := slider()
	m.Nodes[1].Scale = mgl32.Vec3{0.01, 0.01, 0.01}
	s := newStage(t, 1, measure(m))
	holder := s.spawn(engine.Animator{Clip: "Slide", Speed: 1})
	sword, _ := s.world.Spawn(uuid.New(), "Sword", holder)
	s.world.Attachments.Set(sword, engine.Attachment{Bone: "bone1"})
	s.expect(holder, 0.5, 0.5)
	if tip := s.world.Matrix(sword).Point(mgl64.Vec3{0, 0, 1}); tip.Sub(mgl64.Vec3{0.5, 0.25, 1}).Len() > 1e-5 {
		t.Errorf("the tip is at %v", tip)
	}
	s.world.Attachments.Mut(sword).Bone = "hand"
	s.expect(holder, 0, 0.5)
	if s.world.Matrix(sword).Translation() != (mgl64.Vec3{}) || len(s.warnings) != 1 || !strings.Contains(s.warnings[0], `"hand"`) {
		t.Errorf("on a missing bone: at %v, with %q", s.world.Matrix(sword).Translation(), s.warnings)
	}
}

func TestPoseWorldAgreesWithTicking(t *testing.T) {
	s := newStage(t, 1, slider())
	e := s.spawn(engine.Animator{Clip: "Slide", Speed: -2, Loop: true, PingPong: true, Start: 0.1})
	still := s.world.Clone()
	if _, err := anim.PoseWorld(still, s.library, "", 1.3); err != nil {
		t.Fatal(err)
	}
	s.expect(e, 1.3, still.Skinnings.Get(e).Nodes[0].Translation()[0])
	if _, err := anim.PoseWorld(still, s.library, "Sprint", 0); err == nil || !strings.Contains(err.Error(), "Twenty") {
		t.Errorf("an unknown clip gave %v", err)
	}
}

func TestRandomChangesGiveTheSamePosesOnAnyNumberOfWorkers(t *testing.T) {
	run := func(workers int) (poses [][]float32) {
		s, random := newStage(t, workers, slider()), rand.New(rand.NewPCG(3, 4))
		animator := func() engine.Animator {
			return engine.Animator{Clip: []string{"Slide", "Ten", "Pose", ""}[random.IntN(4)], Speed: float64(random.IntN(4) - 1), Loop: random.IntN(2) == 0, Fade: 0.2}
		}
		entities := make([]ecs.Entity, 200)
		for range 100 {
			for range 20 {
				switch i := random.IntN(len(entities)); random.IntN(6) {
				case 0, 1:
					s.world.Despawn(entities[i])
					entities[i] = s.spawn(animator())
				case 2:
					s.world.Animators.Remove(entities[i])
				default:
					s.world.Animators.Set(entities[i], animator())
				}
			}
			s.must(s.tick.Tick(0.05))
			for _, e := range entities {
				pose, a := s.world.Skinnings.Get(e), s.world.Animators.Get(e)
				if a == nil && pose != nil || a != nil && a.Clip != "" && (pose == nil || len(pose.Nodes) != 4) {
					t.Fatalf("animator %v has the pose %v", a, pose)
				} else if pose != nil {
					poses = append(poses, append([]float32(nil), pose.Nodes[0][:]...))
				}
			}
		}
		return poses
	}
	if !reflect.DeepEqual(run(1), run(4)) {
		t.Error("the poses depend on the number of workers")
	}
}

func TestTickingAllocatesNothing(t *testing.T) {
	for _, s := range []*stage{crowd(t, 2, 100, 1), layeredCrowd(t, 20)} {
		if n := testing.AllocsPerRun(20, func() {
			s.world.Animators.Mut(s.world.Animators.Entities()[0]).Parameter += 0.01
			s.must(s.tick.Tick(engine.FixedStep))
		}); n != 0 {
			t.Errorf("%g allocations a tick", n)
		}
	}
}
