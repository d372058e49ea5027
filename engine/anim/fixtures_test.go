package anim_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/scene/export"
)

// measure fills in the rest matrices, as an import does.
func measure(m *assets.Model) *assets.Model {
	for i := range m.Nodes {
		n := &m.Nodes[i]
		if n.Rest = geom.TRS32(n.Position, n.Rotation, n.Scale); n.Parent != assets.None {
			n.Rest.SetMul(&m.Nodes[n.Parent].Rest, &n.Rest)
		}
	}
	return m
}

// rig is limbs of five bones that hang from one root, with a triangle on each bone.
func rig(joints int) *assets.Model {
	m := &assets.Model{Name: "rig.glb", Skins: []assets.Skin{{Name: "skin"}}, Meshes: []assets.Mesh{{Name: "mesh"}}}
	for j := range joints {
		n := assets.NewNode(fmt.Sprint("bone", j), j-1)
		if j%5 == 1 {
			n.Parent = 0
		}
		n.Position = mgl32.Vec3{0, 0.25, 0}
		m.Nodes = append(m.Nodes, n)
	}
	measure(m)
	s := assets.Surface{Material: assets.None}
	for j := range joints {
		at := m.Nodes[j].Rest.Translation()
		m.Skins[0].Joints = append(m.Skins[0].Joints, j)
		m.Skins[0].InverseBinds = append(m.Skins[0].InverseBinds, geom.TRS32(at.Mul(-1), mgl32.QuatIdent(), mgl32.Vec3{1, 1, 1}))
		for _, offset := range []mgl32.Vec3{{}, {0.1, 0, 0}, {0, 0.1, 0}} {
			s.Indices, s.Positions = append(s.Indices, uint32(len(s.Indices))), append(s.Positions, at.Add(offset))
			s.Normals = append(s.Normals, mgl32.Vec3{0, 0, 1})
			s.Joints = append(s.Joints, [4]uint16{uint16(j), uint16(max(m.Nodes[j].Parent, 0))})
			s.Weights = append(s.Weights, [4]float32{0.75, 0.25})
		}
	}
	m.Meshes[0].Surfaces = []assets.Surface{s}
	body := assets.NewNode("body", assets.None)
	body.Mesh, body.Skin = 0, 0
	m.Nodes = append(m.Nodes, body)
	return measure(m)
}

func quatValues(q mgl32.Quat) []float32 { return []float32{q.V[0], q.V[1], q.V[2], q.W} }

func turnY(degrees float32) []float32 {
	return quatValues(mgl32.QuatRotate(mgl32.DegToRad(degrees), mgl32.Vec3{0, 1, 0}))
}

// slide moves the root from x = from to x = to in a second.
func slide(name string, from, to float32) assets.Clip {
	return assets.Clip{Name: name, Duration: 1, Tracks: []assets.Track{{Times: []float32{0, 1}, Values: []float32{from, 0, 0, to, 0, 0}}}}
}

// dance is a clip as exporters bake them: position, rotation and scale for every
// joint at 30 keys a second. Every joint turns, and every fourth also moves.
func dance(m *assets.Model, random *rand.Rand) assets.Clip {
	clip := assets.Clip{Name: "Dance", Duration: 2}
	for _, node := range m.Skins[0].Joints {
		axis, phase := mgl32.Vec3{random.Float32(), random.Float32(), 0.1}.Normalize(), random.Float64()*6
		tracks := []assets.Track{{Node: node}, {Node: node, Property: assets.Rotation}, {Node: node, Property: assets.Scale}}
		for key := range 61 {
			wave, position := float32(math.Sin(phase+float64(key)*math.Pi/15)), m.Nodes[node].Position
			if node%4 == 0 {
				position[0] += wave / 10
			}
			for i, value := range [][]float32{position[:], quatValues(mgl32.QuatRotate(wave, axis)), {1, 1, 1}} {
				tracks[i].Times, tracks[i].Values = append(tracks[i].Times, float32(key)/30), append(tracks[i].Values, value...)
			}
		}
		clip.Tracks = append(clip.Tracks, tracks...)
	}
	return clip
}

func bind(t testing.TB, m *assets.Model, source anim.Source) (*anim.Skeleton, *anim.Clip) {
	t.Helper()
	skeleton, err := anim.NewSkeleton(m)
	if err != nil {
		t.Fatal(err)
	}
	return skeleton, skeleton.Bind(source)
}

func sample(clip *anim.Clip, seconds float32) (pose anim.Pose) {
	clip.Sample(seconds, &pose)
	return pose
}

func near(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-4 }

// stage is a world with the animation systems, over a folder of models.
type stage struct {
	testing.TB
	dir      string
	world    *engine.World
	library  *assets.Library
	tick     *engine.WorldTick
	driver   *anim.Driver
	warnings []string
}

func newStage(t testing.TB, workers int, m *assets.Model) *stage {
	s := &stage{TB: t, dir: t.TempDir(), world: engine.NewWorld(engine.NewRegistry())}
	s.write("rig.glb", m)
	s.library = assets.NewLibrary(os.DirFS(s.dir), assets.Options{})
	s.library.Model(assets.Ref{Path: "rig.glb"})
	s.library.Wait()
	s.tick = engine.NewWorldTick(s.world, workers)
	s.driver = anim.Install(s.tick, s.world, s.library)
	s.driver.Warn = func(message string) { s.warnings = append(s.warnings, message) }
	s.must(s.tick.Commit())
	t.Cleanup(func() {
		s.must(s.tick.Close())
		s.library.Close()
	})
	return s
}

func (s *stage) must(err error) {
	if err != nil {
		s.Helper()
		s.Fatal(err)
	}
}

func (s *stage) write(name string, m *assets.Model) {
	var file bytes.Buffer
	s.must(export.WriteModel(&file, m))
	s.must(os.WriteFile(filepath.Join(s.dir, name), file.Bytes(), 0o644))
}

func (s *stage) spawn(a engine.Animator) ecs.Entity {
	e, err := s.world.Spawn(uuid.New(), "Actor", 0)
	s.must(err)
	s.world.Models.Set(e, engine.Model{Asset: assets.Ref{Path: "rig.glb"}})
	s.world.Animators.Set(e, a)
	return e
}

// expect ticks and then checks where e's root is along X.
func (s *stage) expect(e ecs.Entity, dt float64, x float32) {
	s.Helper()
	s.must(s.tick.Tick(dt))
	if pose := s.world.Skinnings.Get(e); pose == nil {
		s.Fatalf("no pose, want the root at %g", x)
	} else if got := pose.Nodes[0].Translation()[0]; !near(got, x) {
		s.Fatalf("the root is at %g, want %g", got, x)
	}
}
