package bounce

import (
	"context"
	"math"
	"runtime"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/scenes"
)

type v3 = mgl64.Vec3

var up, down, east, west, south = v3{0, 1, 0}, v3{0, -1, 0}, v3{1, 0, 0}, v3{-1, 0, 0}, v3{0, 0, 1}

// studio is a world under a white sky of brightness one, with no sun.
type studio struct {
	testing.TB
	*engine.World
	files   fstest.MapFS
	library *assets.Library
	eye     v3
	// parent is that of what is added.
	parent ecs.Entity
}

func newStudio(t testing.TB) *studio {
	s := &studio{TB: t, World: engine.NewWorld(scenes.NewRegistry()), files: fstest.MapFS{}}
	s.library = assets.NewLibrary(s.files, assets.Options{})
	t.Cleanup(s.library.Close)
	env, white := s.environment(), engine.RGB(0xffffff)
	env.SkyColor, env.HorizonColor, env.GroundColor, env.DefaultSun = white, white, white, false
	return s
}

func (s *studio) environment() *engine.Environment {
	return ecs.StoreOf[engine.Environment](s.ECS).Mut(s.Root())
}

func (s *studio) spawn(at v3) ecs.Entity {
	e, err := s.Spawn(uuid.New(), "", s.parent)
	if err != nil {
		s.Fatal(err)
	}
	s.Transforms.Mut(e).Position = at
	return e
}

func (s *studio) shape(primitive string, at, size v3, hex uint32) ecs.Entity {
	e := s.spawn(at)
	s.Transforms.Mut(e).Scale = size
	s.Meshes.Set(e, engine.Mesh{Primitive: primitive})
	s.Add(e, s.Registry.Lookup("material"))
	s.Materials.Mut(e).Color, s.Materials.Mut(e).Roughness = engine.RGB(hex), 1
	return e
}

func (s *studio) box(low, high v3, hex uint32) ecs.Entity {
	return s.shape("cube", low.Add(high).Mul(0.5), high.Sub(low), hex)
}

// room returns the slabs around a space, in the order of the faces: +X, -X, +Y, -Y, +Z, -Z.
func (s *studio) room(low, high v3, thickness float64, hex uint32) (slabs [6]ecs.Entity) {
	for face := range slabs {
		from, to := low.Sub(v3{1, 1, 1}.Mul(thickness)), high.Add(v3{1, 1, 1}.Mul(thickness))
		if axis := face / 2; face%2 == 0 {
			from[axis] = high[axis]
		} else {
			to[axis] = low[axis]
		}
		slabs[face] = s.box(from, to, hex)
	}
	return slabs
}

func (s *studio) lamp(kind engine.LightType, at, degrees v3, intensity float64) ecs.Entity {
	e := s.spawn(at)
	s.Transforms.Mut(e).Rotation = degrees
	s.Add(e, s.Registry.Lookup("light"))
	s.Lights.Mut(e).Type, s.Lights.Mut(e).Intensity = kind, intensity
	return e
}

func (s *studio) glow(e ecs.Entity, strength float64) {
	s.Materials.Mut(e).Emissive, s.Materials.Mut(e).EmissiveStrength = engine.RGB(0xffffff), strength
}

// house is rooms of 5 by 4 m in two rows, each with a window, a door to the next, a table and a lamp.
func (s *studio) house(rooms int) (lamps []ecs.Entity) {
	const wall = 0xd8d4cc
	length := float64(rooms / 2 * 5)
	s.shape("plane", v3{length / 2, -0.2, 4}, v3{200, 1, 200}, 0x6d7f55)
	s.box(v3{-0.1, -0.2, -0.1}, v3{length + 0.1, 0, 8.1}, 0xa08060)
	s.box(v3{-0.1, 3, -0.1}, v3{length + 0.1, 3.2, 8.1}, wall)
	s.lamp(engine.DirectionalLight, v3{}, v3{-35, 25, 0}, 2)
	// pierced builds a wall along an axis, with an opening in its middle.
	pierced := func(from v3, axis int, length, width, sill, lintel float64) {
		piece := func(start, end, bottom, top float64) {
			low, high := from.Sub(v3{0.1, 0, 0.1}), from.Add(v3{0.1, 0, 0.1})
			low[axis], high[axis], low[1], high[1] = from[axis]+start, from[axis]+end, bottom, top
			if top > bottom && end > start {
				s.box(low, high, wall)
			}
		}
		piece(-0.1, (length-width)/2, 0, 3)
		piece((length+width)/2, length+0.1, 0, 3)
		piece((length-width)/2, (length+width)/2, 0, sill)
		piece((length-width)/2, (length+width)/2, lintel, 3)
	}
	for x := 0.0; x <= length; x += 5 {
		for z := 0.0; z < 8; z += 4 {
			if x == 0 || x == length {
				pierced(v3{x, 0, z}, 2, 4, 0, 0, 0)
			} else {
				pierced(v3{x, 0, z}, 2, 4, 1, 0, 2.1)
			}
			if x < length {
				pierced(v3{x, 0, 2 * z}, 0, 5, 1.5, 0.9, 2.2)
				s.box(v3{x + 1, 0.7, z + 1.5}, v3{x + 2.6, 0.76, z + 2.4}, 0x8a5a30)
				s.shape("cylinder", v3{x + 1.8, 0.35, z + 1.95}, v3{0.2, 0.7, 0.2}, 0x8a5a30)
				lamps = append(lamps, s.lamp(engine.PointLight, v3{x + 3.5, 2.4, z + 2}, v3{}, 0.2))
			}
		}
		if x < length {
			pierced(v3{x, 0, 4}, 0, 5, 1, 0, 2.1)
		}
	}
	s.eye = v3{1, 1.6, 1}
	return lamps
}

func (s *studio) light(cacheDir string) *Light {
	s.Generate(s.library)
	l := New(s.World, s.library, cacheDir, nil)
	s.Cleanup(l.Close)
	return l
}

func (s *studio) solve() reader { return read(s.light("").Solve(View{Eye: s.eye})) }

// settle runs the background until it rests.
func (s *studio) settle(l *Light) reader {
	for s.Generate(s.library); ; time.Sleep(time.Millisecond) {
		if field, settled := l.Update(View{Eye: s.eye}); settled {
			return read(field)
		}
	}
}

// stepper is a solver that a test drives itself.
type stepper struct {
	*solver
	studio   *studio
	follower *follower
	stock    inventory
}

func (s *studio) stepper() *stepper {
	st := &stepper{studio: s, follower: newFollower(s.World, s.library)}
	s.Cleanup(st.follower.close)
	st.catchUp()
	return st
}

func (st *stepper) catchUp() {
	st.studio.Generate(st.studio.library)
	changes, _ := st.follower.sync(&View{}, time.Time{})
	pool := newPool(context.Background(), runtime.GOMAXPROCS(0))
	st.stock.apply(changes, pool)
	if st.stock.setting = st.follower.setting; st.solver == nil {
		st.solver = newSolver(pool, &st.stock, st.studio.eye)
		return
	}
	st.edit(changes, st.stock.setting)
	st.follow(st.studio.eye)
}

func (st *stepper) finish() reader {
	for st.step() {
	}
	return read(st.publish(0))
}

// reader looks light up in a field, as the shader does.
type reader struct {
	*Field
	table table
}

func read(f *Field) reader {
	numbers := map[*Brick]int{}
	for i, b := range f.Bricks {
		numbers[b] = i + 1
	}
	return reader{f, table{f.Table(nil, func(b *Brick) int { return numbers[b] }), pointOf(f.Centre).vec()}}
}

// at returns the light on a surface that is seen from straight ahead, and NaN outside all bricks.
func (r reader) at(p, normal v3) vec { return r.seen(p, normal, p.Add(normal)) }

func (r reader) seen(p, normal, from v3) (sum vec) {
	n := narrow(normal)
	found := r.table.find(narrow(space{r.Origin, r.Voxel}.point(p)), n, narrow(space{r.Origin, r.Voxel}.point(from)), func(brick int) []uint32 { return r.Bricks[brick-1].Masks })
	if found.brick == 0 {
		return splat(float32(math.NaN()))
	}
	total := float32(1e-20)
	for c, weight := range found.weights(n) {
		var light cube
		for face, word := range r.Bricks[found.brick-1].Light[6*probeIndex(found.cell().add(corner(c))):][:6] {
			light[face] = vec{float32(word & 255), float32(word >> 8 & 255), float32(word >> 16 & 255)}.scale(float32(math.Ldexp(1, int(word>>24&31)-24)))
		}
		sum, total = sum.plus(light.facing(n), weight), total+weight
	}
	return sum.scale(1 / total)
}

func (s *studio) expect(what string, got vec, want, tolerance float64) {
	s.Helper()
	if mean := float64(got.sum() / 3); !(math.Abs(mean-want) <= tolerance*want) {
		s.Errorf("%s is %.4f, want %.4f within %.0f%%", what, mean, want, 100*tolerance)
	}
}

// inside visits points all over the inner faces of a box, right into its corners.
func inside(low, high v3, visit func(p, normal v3)) {
	shares := []float64{0.002, 0.01, 0.03, 0.08, 0.2, 0.37, 0.5, 0.71, 0.9, 0.96, 0.985, 0.998}
	for face, direction := range faceDirections {
		axis := face / 2
		for _, a := range shares {
			for _, b := range shares {
				var t v3
				t[axis], t[(axis+1)%3], t[(axis+2)%3] = float64(face%2), a, b
				size := high.Sub(low)
				visit(low.Add(v3{t[0] * size[0], t[1] * size[1], t[2] * size[2]}), direction.wide())
			}
		}
	}
}
