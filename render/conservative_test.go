package render

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/render/view"
)

// maze is walls with crates between them. Cubes have no levels of detail, so culling is all that differs from full detail.
type maze struct {
	*studio
	random *rand.Rand
	walls  []ecs.Entity
}

const mazeSide = 24

func newMaze(t *testing.T, seed uint64) *maze {
	m := &maze{studio: newStudio(t), random: rand.New(rand.NewPCG(seed, 1))}
	m.Width, m.Height = 131, 75 // no multiple of a tile
	m.floor(200, 0x808080)
	for range 40 {
		wall, _ := m.shape("cube", m.somewhere(1.5), m.random.Uint32()>>8)
		place := m.World.Transforms.Mut(wall)
		place.Scale, place.Rotation = mgl64.Vec3{2 + 6*m.random.Float64(), 3, 0.1}, mgl64.Vec3{0, 360 * m.random.Float64(), 0}
		m.walls = append(m.walls, wall)
	}
	for range 300 {
		crate, _ := m.shape("cube", m.somewhere(0.4+2*m.random.Float64()), m.random.Uint32()>>8)
		m.World.Transforms.Mut(crate).Scale = mgl64.Vec3{0.8, 0.8, 0.8}
	}
	m.weighDown()
	return m
}

func (m *maze) somewhere(height float64) mgl64.Vec3 {
	return mgl64.Vec3{mazeSide * (m.random.Float64() - 0.5), height, mazeSide * (m.random.Float64() - 0.5)}
}

// change does one of the things after which the last picture says nothing about the next.
func (m *maze) change() string {
	wall := m.random.IntN(len(m.walls))
	switch m.random.IntN(4) {
	case 0:
		for i, e := range m.walls {
			if m.World.Transforms.Get(e).Position.Sub(m.Camera.Position).Len() < m.World.Transforms.Get(m.walls[wall]).Position.Sub(m.Camera.Position).Len() {
				wall = i
			}
		}
		m.World.Meshes.Remove(m.walls[wall])
		m.walls = append(m.walls[:wall], m.walls[wall+1:]...)
		return "the nearest wall went"
	case 1:
		m.World.Transforms.Mut(m.walls[wall]).Position = m.somewhere(1.5)
		return "a wall moved"
	}
	m.lookFrom(m.somewhere(0.3+2.4*m.random.Float64()), mgl64.Vec3{20 * (m.random.Float64() - 0.5), 360 * m.random.Float64(), 0})
	m.Camera.Orthographic, m.Camera.Height = m.random.IntN(5) == 0, 3
	return "a cut"
}

func TestCullingNeverChangesThePicture(t *testing.T) {
	meshes := func(s view.Stats) int { return s.Culling.Hidden }
	for seed, c := range []struct {
		name    string
		prepare func(*maze)
		hidden  func(view.Stats) int
	}{
		{"unlit", func(m *maze) { m.Mode = view.Unlit }, meshes},
		{"multisampled", func(m *maze) { m.Mode, m.MSAA = view.Unlit, 4 }, meshes},
		{"sun", func(m *maze) { m.light(engine.DirectionalLight, mgl64.Vec3{}, mgl64.Vec3{-25, 40, 0}) }, func(s view.Stats) int { return s.HiddenCasters }},
		{"lamps", func(m *maze) {
			m.darken()
			for range 3 {
				lamp := m.light(engine.PointLight, m.somewhere(2.8), mgl64.Vec3{})
				lamp.Range, lamp.Intensity = 12, 4
			}
			for range 20 {
				m.light(engine.PointLight, m.somewhere(1), mgl64.Vec3{}).Range = 1
			}
		}, func(s view.Stats) int { return s.HiddenLamps }},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := newMaze(t, uint64(seed))
			c.prepare(m)
			m.lookFrom(m.somewhere(1.6), mgl64.Vec3{})
			culled, full := m.renderer.NewViewport(), m.renderer.NewViewport()
			defer culled.Close()
			defer full.Close()
			still := m.renderer.still
			defer func() { m.renderer.still = still }()
			hidden, what := 0, "the first picture"
			for step := range 8 {
				m.renderer.still, m.FullDetail = culled, false
				got := m.shoot()
				hidden += c.hidden(culled.Stats())
				m.renderer.still, m.FullDetail = full, true
				if share := differing(got.NRGBA, m.shoot().NRGBA, 8); share > 0.001 {
					t.Errorf("step %d, %s: %.2f%% of the pixels differ", step, what, 100*share)
				}
				what = m.change()
			}
			if hidden == 0 {
				t.Error("nothing was hidden, so nothing was tested")
			}
		})
	}
}
