package thumbnail

import (
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/preview"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/scene/measure"
	"github.com/diorama-editor/diorama/internal/scene/prefab"
	"github.com/diorama-editor/diorama/render/view"
)

// Larger scenes and models get no picture, since drawing it would hold up the window.
const (
	maxSceneSize = 2 << 20
	maxTriangles = 3_000_000
)

func (j *job) fact(name, format string, args ...any) {
	j.preview.Facts = append(j.preview.Facts, Fact{name, fmt.Sprintf(format, args...)})
}

func (j *job) describe() error {
	ref := assets.Ref{Path: j.Path}
	switch catalog.TypeOf(j.Path) {
	case catalog.Image:
		return j.describeImage(ref)
	case catalog.Model:
		return j.describeModel(ref)
	case catalog.Material:
		return j.describeMaterial(ref)
	case catalog.Scene:
		return j.describeScene(ref)
	}
	return nil
}

func loaded[T any](library *assets.Library, h *assets.Handle[T]) (*T, error) {
	library.Wait()
	return h.Get(), h.Err()
}

func (j *job) describeImage(ref assets.Ref) error {
	img, err := loaded(j.library, j.library.Image(ref))
	if err != nil {
		return err
	}
	channels := "RGBA"
	if img.HDR != nil {
		channels = "HDR"
	} else if img.Opaque {
		channels = "RGB"
	}
	j.fact("Pixels", "%d × %d, %s", img.Width, img.Height, channels)
	j.preview.Picture = shrink(img.Preview())
	return nil
}

func (j *job) single() (*engine.World, ecs.Entity, error) {
	w := engine.NewWorld(j.Registry)
	e, err := w.Spawn(uuid.New(), "", 0)
	return w, e, err
}

func (j *job) describeModel(ref assets.Ref) error {
	m, err := loaded(j.library, j.library.Model(ref))
	if err != nil {
		return err
	}
	box := preview.Extent(m, nil)
	j.fact("Triangles", "%d", m.Triangles())
	j.size(box)
	if j.fact("Materials", "%d", len(m.Materials)); len(m.Clips) > 0 {
		j.fact("Clips", "%d", len(m.Clips))
	}
	w, e, err := j.single()
	if err == nil && m.Triangles() <= maxTriangles {
		w.Models.Set(e, engine.Model{Asset: ref})
		j.compose(w, box)
	}
	return err
}

func (j *job) describeMaterial(ref assets.Ref) error {
	if _, err := loaded(j.library, j.library.Material(ref)); err != nil {
		return err
	}
	w, e, err := j.single()
	if err == nil {
		w.Meshes.Set(e, engine.Mesh{Primitive: "sphere"})
		w.Add(e, w.Registry.Lookup("material"))
		w.Materials.Mut(e).Asset = ref
		j.compose(w, geom.Box{Min: mgl64.Vec3{-0.38, -0.38, -0.38}, Max: mgl64.Vec3{0.38, 0.38, 0.38}})
	}
	return err
}

func (j *job) describeScene(ref assets.Ref) error {
	if j.Files.StampOf(j.Path).Size > maxSceneSize {
		return nil
	}
	w, err := prefab.Load(j.library, j.Registry, ref)
	if err != nil {
		return err
	}
	w.LoadAssets(j.library, engine.ModelAssets|engine.SurfaceAssets)
	report := measure.World(w, j.library)
	j.fact("Entities", "%d", report.Entities)
	if box := (geom.Box{Min: report.Min, Max: report.Max}); report.Triangles > 0 && report.Triangles <= maxTriangles {
		j.fact("Triangles", "%d", report.Triangles)
		j.size(box)
		j.compose(w, box)
	}
	return nil
}

func (j *job) size(box geom.Box) {
	if box.IsEmpty() {
		return
	}
	var sides []string
	for _, side := range box.Size() {
		rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.3g", side), 64)
		sides = append(sides, strconv.FormatFloat(rounded, 'f', -1, 64))
	}
	j.fact("Size", "%s m", strings.Join(sides, " × "))
}

// compose frames a world under the default sky and against a plain background.
func (j *job) compose(w *engine.World, box geom.Box) {
	environment := w.Registry.Lookup("environment")
	for _, field := range environment.Fields {
		w.Set(w.Root(), field, field.Default)
	}
	w.Set(w.Root(), environment.Field("background"), engine.EnumValue(string(engine.ColorBackground)))
	w.Set(w.Root(), environment.Field("background_color"), engine.ColorValue(engine.RGB(0x353943)))
	w.UpdateTransforms()
	camera := view.DefaultCamera()
	camera.FOV = 25
	// Drawn at twice the size and shrunk, since multisampling would need pipelines of its own.
	j.frame = &view.Frame{
		World: w, Library: j.library, Camera: camera.Framing(box, 1), Width: 2 * Side, Height: 2 * Side, Quality: view.Low, MSAA: 1,
		Overlay: &view.Overlay{Lines: preview.BareBones(w, j.library)},
	}
}

// shrink averages a few samples of each part of an image, so its cost does not grow with the image.
func shrink(img *assets.Image) *image.NRGBA {
	const samples = 4
	longest := max(img.Width, img.Height, Side)
	width, height := max(1, img.Width*Side/longest), max(1, img.Height*Side/longest)
	out := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		var sum [4]float64
		for s := range samples * samples {
			x := (i%width*samples + s%samples) * img.Width / (width * samples)
			y := (i/width*samples + s/samples) * img.Height / (height * samples)
			for c, value := range texel(img, y*img.Width+x) {
				sum[c] += value / (samples * samples)
			}
		}
		for c, value := range sum {
			out.Pix[4*i+c] = uint8(math.Round(value))
		}
	}
	return out
}

func texel(img *assets.Image, at int) (rgba [4]float64) {
	for c := range rgba {
		switch {
		case img.HDR == nil:
			rgba[c] = float64(img.Pix[4*at+c])
		case c == 3:
			rgba[c] = 255
		default:
			light := float64(img.HDR[3*at+c])
			rgba[c] = 255 * math.Sqrt(light/(1+light))
		}
	}
	return rgba
}
