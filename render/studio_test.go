package render

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/scene/export"
	"github.com/diorama-editor/diorama/render/view"
)

// Most tests share one renderer, since compiling pipelines is most of their time.
var (
	shared   *Renderer
	warnings []string
)

func TestMain(m *testing.M) {
	cache, err := os.MkdirTemp("", "diorama-render")
	if err == nil {
		err = os.Setenv("XDG_CACHE_HOME", cache)
	}
	if err == nil {
		shared, err = New(validating(Options{}))
	}
	if err != nil {
		panic(err) // these tests need a driver, and never skip
	}
	status := m.Run()
	shared.Close()
	_ = os.RemoveAll(cache)
	for _, warning := range warnings {
		println("at shutdown:", warning)
		status = 1
	}
	os.Exit(status)
}

func validating(options Options) Options {
	options.Debug.Validate, options.Warn = true, func(message string) { warnings = append(warnings, message) }
	return options
}

func takeWarnings() []string {
	taken := warnings
	warnings = nil
	return taken
}

// studio is a world, its files and a frame that looks at the origin from +Z.
// Any warning that its test does not take fails the test.
type studio struct {
	testing.TB
	view.Frame
	renderer *Renderer
	files    fstest.MapFS
}

func newStudio(t testing.TB) *studio {
	s := &studio{TB: t, renderer: shared, files: fstest.MapFS{}}
	s.Frame = view.Frame{
		World: engine.NewWorld(engine.NewRegistry()), Library: assets.NewLibrary(s.files, assets.Options{}),
		Camera: view.DefaultCamera(), Width: 96, Height: 96, Quality: view.Low,
	}
	s.lookFrom(mgl64.Vec3{0, 0, 4}, mgl64.Vec3{})
	t.Cleanup(func() {
		s.Library.Close()
		for _, warning := range takeWarnings() {
			t.Error(warning)
		}
	})
	return s
}

func (s *studio) lookFrom(position, degrees mgl64.Vec3) {
	s.Camera.Position, s.Camera.Rotation = position, geom.EulerToQuat(degrees)
}

func (s *studio) environment() *engine.Environment {
	return ecs.StoreOf[engine.Environment](s.World.ECS).Mut(s.World.Root())
}

// darken leaves only the scene's own lights, before a black background.
func (s *studio) darken() {
	env := s.environment()
	env.Ambient, env.DefaultSun, env.Background, env.BackgroundColor = 0, false, engine.ColorBackground, engine.RGB(0)
}

func (s *studio) spawn(position mgl64.Vec3) ecs.Entity {
	e, err := s.World.Spawn(uuid.New(), "", 0)
	if err != nil {
		s.Fatal(err)
	}
	s.World.Transforms.Mut(e).Position = position
	return e
}

// shape adds a primitive, and returns its material for changing.
func (s *studio) shape(primitive string, position mgl64.Vec3, hex uint32) (ecs.Entity, *engine.Material) {
	e := s.spawn(position)
	s.World.Meshes.Set(e, engine.Mesh{Primitive: primitive})
	s.World.Add(e, s.World.Registry.Lookup("material"))
	material := s.World.Materials.Mut(e)
	material.Color = engine.RGB(hex)
	return e, material
}

func (s *studio) floor(side float64, hex uint32) ecs.Entity {
	e, _ := s.shape("plane", mgl64.Vec3{}, hex)
	s.World.Transforms.Mut(e).Scale = mgl64.Vec3{side, 1, side}
	return e
}

func (s *studio) light(kind engine.LightType, position, degrees mgl64.Vec3) *engine.Light {
	e := s.spawn(position)
	s.World.Transforms.Mut(e).Rotation = degrees
	s.World.Add(e, s.World.Registry.Lookup("light"))
	light := s.World.Lights.Mut(e)
	light.Type = kind
	return light
}

// load puts a file into the library and waits for it.
func (s *studio) load(name string, data []byte, ask func(assets.Ref) error) assets.Ref {
	ref := assets.Ref{Path: name}
	s.Library.SetOverlay(name, data)
	_ = ask(ref)
	s.Library.Sync()
	if err := ask(ref); err != nil {
		s.Fatal(err)
	}
	return ref
}

func (s *studio) saveModel(name string, model *assets.Model) assets.Ref {
	var glb bytes.Buffer
	if err := export.WriteModel(&glb, model); err != nil {
		s.Fatal(err)
	}
	return s.load(name, glb.Bytes(), func(ref assets.Ref) error { return s.Library.Model(ref).Err() })
}

func (s *studio) saveImage(name string, width, height int, at func(x, y int) color.NRGBA) assets.Ref {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		img.SetNRGBA(i%width, i/width, at(i%width, i/width))
	}
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		s.Fatal(err)
	}
	return s.load(name, file.Bytes(), func(ref assets.Ref) error { return s.Library.Image(ref).Err() })
}

func (s *studio) model(ref assets.Ref, position mgl64.Vec3) ecs.Entity {
	e := s.spawn(position)
	s.World.Models.Set(e, engine.Model{Asset: ref})
	return e
}

// photo is a rendered frame, whose pixels are found by points in the world.
type photo struct {
	*image.NRGBA
	camera view.Camera
}

func (s *studio) shoot() photo {
	s.Helper()
	img, err := s.renderer.Image(&s.Frame)
	if err != nil {
		s.Fatal(err)
	}
	return photo{img, s.Camera}
}

func (p photo) pixelOf(point mgl64.Vec3) image.Point {
	at, _ := p.camera.Project(point, mgl64.Vec2{float64(p.Rect.Dx()), float64(p.Rect.Dy())})
	return image.Pt(int(math.Floor(at[0])), int(math.Floor(at[1])))
}

func (p photo) at(x, y, z float64) color.NRGBA {
	pixel := p.pixelOf(mgl64.Vec3{x, y, z})
	return p.NRGBAAt(pixel.X, pixel.Y)
}

func rgb(hex uint32) color.NRGBA { return color.NRGBA(engine.RGB(hex)) }

func distance(a, b color.NRGBA) int {
	apart := func(a, b uint8) int { return int(max(a, b) - min(a, b)) }
	return max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B), apart(a.A, b.A))
}

func (s *studio) expect(what string, got, want color.NRGBA, tolerance int) {
	s.Helper()
	if distance(got, want) > tolerance {
		s.Errorf("%s is %v, want %v within %d", what, got, want, tolerance)
	}
}

// differing is the share of pixels that are further apart than a tolerance.
func differing(a, b *image.NRGBA, tolerance int) float64 {
	count, width := 0, a.Rect.Dx()
	for i := range width * a.Rect.Dy() {
		if distance(a.NRGBAAt(i%width, i/width), b.NRGBAAt(i%width, i/width)) > tolerance {
			count++
		}
	}
	return float64(count) / float64(width*a.Rect.Dy())
}
