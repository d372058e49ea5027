package render_test

import (
	"bytes"
	"image"
	"image/png"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/test/assettest"
	"github.com/diorama-editor/diorama/render"
	"github.com/diorama-editor/diorama/render/view"
)

// stripedTexture returns a PNG of 1024 by 1024.
func stripedTexture(b *testing.B, red uint8) []byte {
	img := image.NewNRGBA(image.Rect(0, 0, 1024, 1024))
	for i := 0; i < len(img.Pix); i += 4 {
		copy(img.Pix[i:], []uint8{red, uint8(i * i >> 9), uint8(i >> 14), 255})
	}
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		b.Fatal(err)
	}
	return file.Bytes()
}

// withUVs makes a test triangle read its own positions as texture coordinates.
var withUVs = strings.NewReplacer(
	`"POSITION":0`, `"POSITION":0,"TEXCOORD_0":1`,
	`"type":"VEC3"}`, `"type":"VEC3"},{"bufferView":0,"componentType":5126,"count":3,"type":"VEC2"}`,
)

// BenchmarkHotReload times a change from its write to the first finished picture that shows it:
// the watcher, the import, the upload and one frame of 960 by 540.
func BenchmarkHotReload(b *testing.B) {
	versions := map[string][2][]byte{
		"texture.png": {stripedTexture(b, 0), stripedTexture(b, 255)},
		"model.bin":   {assettest.Corners(1), assettest.Corners(2)},
	}
	renderer, err := render.New(render.Options{})
	if err != nil {
		b.Fatal(err)
	}
	defer renderer.Close()
	for changed := range versions {
		b.Run(changed, func(b *testing.B) {
			dir, woken := assettest.NewDir(b), make(chan struct{}, 100)
			dir.WriteText("model.gltf", withUVs.Replace(assettest.GLTF("model.bin", "texture.png")))
			for name, contents := range versions {
				dir.Write(name, contents[0])
			}
			library, err := assets.OpenLibrary(dir.Root, assets.Options{Watch: true, CacheDir: b.TempDir(), OnChange: func() { woken <- struct{}{} }})
			if err != nil {
				b.Fatal(err)
			}
			defer library.Close()
			w := engine.NewWorld(engine.NewRegistry())
			e, _ := w.Spawn(uuid.New(), "Model", 0)
			w.Models.Set(e, engine.Model{Asset: assets.Ref{Path: "model.gltf"}})
			w.Geometry(e, library)
			library.Sync()
			frame := &view.Frame{World: w, Library: library, Camera: view.DefaultCamera().Framing(w.Geometry(e, library).Bounds, 16.0/9), Width: 960, Height: 540}
			draw := func() []uint8 {
				picture, err := renderer.Image(frame)
				if err != nil {
					b.Fatal(err)
				}
				return picture.Pix
			}
			shown, importing := draw(), time.Duration(0)
			for i := 1; b.Loop(); i++ {
				start := time.Now()
				// The bytes at the end make each version new to the cache.
				dir.Write(changed, assettest.Bytes(versions[changed][i%2], uint32(i)))
				for !library.Poll() {
					<-woken
				}
				importing += time.Since(start)
				before := shown
				if shown = draw(); bytes.Equal(shown, before) {
					b.Fatal("the picture did not change")
				}
			}
			b.ReportMetric(importing.Seconds()*1000/float64(b.N), "import-ms")
		})
	}
}
