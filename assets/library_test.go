package assets

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/test/assettest"
)

// project is a folder with a library on it.
type project struct {
	*assettest.Dir
	*Library
	t     testing.TB
	woken chan struct{}
}

func newProject(t testing.TB, o Options) *project {
	p := &project{Dir: assettest.NewDir(t), t: t, woken: make(chan struct{}, 1)}
	p.open(o)
	return p
}

func (p *project) open(o Options) {
	o.OnChange = func() {
		select {
		case p.woken <- struct{}{}:
		default:
		}
	}
	var err error
	if p.Library, err = OpenLibrary(p.Root, o); err != nil {
		p.t.Fatal(err)
	}
	p.t.Cleanup(p.Close)
}

// settle lets changes arrive as they do in the editor, by the watcher, or else by Sync.
func (p *project) settle(what string, done func() bool) {
	p.t.Helper()
	if !p.options.Watch {
		if p.Sync(); !done() {
			p.t.Fatalf("after a sync: not %s; %+v", what, p.Imports())
		}
	}
	for p.Poll(); !done(); p.Poll() {
		select {
		case <-p.woken:
		case <-time.After(20 * time.Second):
			p.t.Fatalf("never %s; %+v", what, p.Imports())
		}
	}
}

func (p *project) identify(path string) Ref {
	p.t.Helper()
	ref, err := p.Identify(path)
	if err != nil {
		p.t.Fatal(err)
	}
	return ref
}

func bothWays(t *testing.T, test func(*testing.T, *project)) {
	for _, watch := range []bool{false, true} {
		t.Run(fmt.Sprint("watch=", watch), func(t *testing.T) { test(t, newProject(t, Options{Watch: watch, Maintain: true})) })
	}
}

func isWide(h *Handle[Model], size float64) func() bool {
	return func() bool { return h.Err() == nil && h.Get() != nil && h.Get().Bounds.Max[0] == size }
}

// red returns the first byte of a model's texture, or -1.
func red(h *Handle[Model]) int {
	if h.Get() == nil || h.Get().Materials[0].ColorMap.Image == nil {
		return -1
	}
	return int(h.Get().Materials[0].ColorMap.Image.Pix[0])
}

func (p *project) texturedModel(name, image string) *Handle[Model] {
	p.WriteText(name, assettest.GLTF(assettest.DataURI(assettest.Corners(1)), image))
	return p.Model(Ref{Path: name})
}

func TestEveryVersionOfATextureReachesEveryDependent(t *testing.T) {
	bothWays(t, func(t *testing.T, p *project) {
		p.Write("art/wall.png", assettest.PNG(1))
		p.WriteText("wall.material.yaml", "texture: art/wall.png\n")
		model, material, image := p.texturedModel("m/a.gltf", "../art/wall.png"), p.Material(Ref{Path: "wall.material.yaml"}), p.Image(Ref{Path: "art/wall.png"})
		shows := func(want int) func() bool {
			return func() bool {
				return red(model) == want && material.Get() != nil && image.Get() == material.Get().ColorMap.Image &&
					image.Get() == model.Get().Materials[0].ColorMap.Image
			}
		}
		p.settle("loaded", shows(1))
		for version, temporary := range []string{"wall.png.tmp", ".wall.png", "wall.tmp.png"} {
			before := model.Version()
			p.Write("art/"+temporary, assettest.PNG(uint8(version+2)))
			if catalog.Of(p.FS()).Refresh(); len(catalog.Of(p.FS()).Index().Below("art")) != 1 {
				t.Errorf("%s shows", temporary)
			}
			p.Move("art/"+temporary, "art/wall.png")
			p.settle("replaced", shows(version+2))
			p.Sync()
			wantEqual(t, "reloads", model.Version()-before, 1)
		}
		p.Write("art/wall.png", assettest.PNG(5)[:40])
		p.settle("broken", func() bool { return image.Err() != nil && len(model.Get().Warnings) > 0 })
		wantEqual(t, "the last good version shows", shows(4)(), true)
		p.Remove("art/wall.png")
		p.settle("missing", func() bool { return errors.Is(image.Err(), fs.ErrNotExist) && shows(-1)() })
		p.Write("art/wall.png", assettest.PNG(6))
		p.settle("restored", shows(6))
	})
}

func TestHalfAModelKeepsTheOldOne(t *testing.T) {
	bothWays(t, func(t *testing.T, p *project) {
		p.Write("a.glb", assettest.Triangle(1))
		h := p.Model(Ref{Path: "a.glb"})
		p.settle("loaded", isWide(h, 1))
		old, next := h.Get(), assettest.Triangle(2)
		p.Write("a.glb", next[:len(next)/2])
		p.settle("broken", func() bool { return h.Err() != nil && strings.Contains(h.Err().Error(), "truncated") })
		wantEqual(t, "model", h.Get(), old)
		p.Write("a.glb", next)
		p.settle("mended", isWide(h, 2))
	})
}

func TestABufferReloadsItsModelAndEqualContentDoesNot(t *testing.T) {
	bothWays(t, func(t *testing.T, p *project) {
		p.WriteText("a.gltf", assettest.GLTF("data/a%20b.bin", ""))
		h := p.Model(Ref{Path: "a.gltf"})
		p.settle("failed", func() bool { return h.Err() != nil })
		for _, size := range []float32{1, 3} {
			p.Write("data/a b.bin", assettest.Corners(size))
			p.settle("loaded", isWide(h, float64(size)))
		}
		old := h.Get()
		p.Write("data/new", assettest.Corners(3))
		p.Move("data/new", "data/a b.bin")
		p.Sync()
		wantEqual(t, "model", h.Get(), old)
	})
}

func TestWithoutWatchingOnlySyncAppliesChanges(t *testing.T) {
	p := newProject(t, Options{})
	p.Write("a.glb", assettest.Triangle(1))
	h := p.Model(Ref{Path: "a.glb"})
	p.Wait()
	info, _ := os.Stat(p.Path("a.glb"))
	p.Write("a.glb", assettest.Triangle(2))
	if err := os.Chtimes(p.Path("a.glb"), info.ModTime(), info.ModTime()); err != nil {
		t.Fatal(err)
	}
	p.Wait()
	wantEqual(t, "unchanged", isWide(h, 1)(), true)
	p.settle("reloaded, though size and time are the same", isWide(h, 2))
	wantEqual(t, "a .meta from looking", p.Has("a.glb.meta"), false)
}

func TestReferencesFollowMoves(t *testing.T) {
	moves := map[string]func(*project){
		"with meta":    func(p *project) { p.Move("old/a.glb", "new/b.glb"); p.Move("old/a.glb.meta", "new/b.glb.meta") },
		"without meta": func(p *project) { p.Move("old/a.glb", "new/b.glb") },
		"folder":       func(p *project) { p.Move("old", "new"); p.Move("new/a.glb", "new/b.glb") },
		"copy, then delete": func(p *project) {
			p.Write("new/b.glb", p.Read("old/a.glb"))
			p.Write("new/b.glb.meta", p.Read("old/a.glb.meta"))
			p.Sync()
			p.Remove("old")
		},
	}
	for name, move := range moves {
		t.Run(name, func(t *testing.T) {
			bothWays(t, func(t *testing.T, p *project) {
				p.Write("old/a.glb", assettest.Triangle(1))
				ref := p.identify("old/a.glb")
				h, bare := p.Model(ref), p.Model(Ref{Path: ref.Path})
				p.Sync()
				move(p)
				p.settle("followed", func() bool { return h.Get() != nil && h.Get().Name == "new/b.glb" && bare.Get() == h.Get() })
				p.Write("new/b.glb", assettest.Triangle(2))
				p.settle("reloaded in its new place", isWide(h, 2))
				p.Close()
				p.open(Options{})
				p.settle("found in a later session", isWide(p.Model(ref), 2))
			})
		})
		t.Run(name+" while closed", func(t *testing.T) {
			p := newProject(t, Options{})
			p.Write("old/a.glb", assettest.Triangle(1))
			ref := p.identify("old/a.glb")
			move(p)
			p.open(Options{})
			found, note, err := p.Resolve(ref)
			wantEqual(t, "outcome", fmt.Sprint(found, "; ", note, "; ", err), "new/b.glb; old/a.glb has moved to new/b.glb; <nil>")
		})
	}
}

func TestAMoveIsFollowedWhenTheMetaIsLostOrWasNeverThere(t *testing.T) {
	for _, identified := range []bool{true, false} {
		bothWays(t, func(t *testing.T, p *project) {
			p.Write("a.glb", assettest.Triangle(1))
			ref := Ref{Path: "a.glb"}
			if identified {
				ref = p.identify("a.glb")
			}
			h := p.Model(ref)
			p.Sync()
			p.Remove("a.glb.meta")
			p.Move("a.glb", "props/b.glb")
			p.settle("followed", func() bool { return h.Get() != nil && h.Get().Name == "props/b.glb" })
			p.Close()
			p.open(Options{})
			p.settle("found in a later session", isWide(p.Model(ref), 1))
		})
	}
}

func TestTheIDWinsOverThePath(t *testing.T) {
	p := newProject(t, Options{})
	p.Write("a.glb", assettest.Triangle(1))
	p.Write("b.glb", assettest.Triangle(2))
	p.settle("the id's file", isWide(p.Model(Ref{"b.glb", p.identify("a.glb").ID}), 1))
	p.settle("the path's file", isWide(p.Model(Ref{"b.glb", [16]byte{1}}), 2))
}

func TestACopyWithItsMetaGetsANewID(t *testing.T) {
	for _, reopen := range []bool{false, true} {
		p := newProject(t, Options{Maintain: true})
		p.Write("z.glb", assettest.Triangle(1))
		ref := p.identify("z.glb")
		meta := p.Read("z.glb.meta")
		p.Write("a.glb", assettest.Triangle(2))
		p.Write("a.glb.meta", meta)
		if reopen {
			p.open(Options{})
			p.settle("the original", isWide(p.Model(Ref{ID: ref.ID}), 1))
			wantEqual(t, "looking changed the copy's .meta", bytes.Equal(p.Read("a.glb.meta"), meta), true)
			p.open(Options{Maintain: true})
		}
		p.settle("the original", isWide(p.Model(Ref{ID: ref.ID}), 1))
		wantEqual(t, "the copy holds the id", bytes.Contains(p.Read("a.glb.meta"), []byte(ref.ID.String())), false)
		wantEqual(t, "the original's .meta", string(p.Read("z.glb.meta")), string(meta))
		p.settle("the copy", isWide(p.Model(Ref{ID: p.identify("a.glb").ID}), 2))
	}
}

func TestADeletedAssetIsMissingThoughItHasATwin(t *testing.T) {
	bothWays(t, func(t *testing.T, p *project) {
		p.Write("a/wall.glb", assettest.Triangle(1))
		p.Write("b/wall.glb", assettest.Triangle(1))
		p.Sync()
		h := p.Model(p.identify("a/wall.glb"))
		p.settle("loaded", isWide(h, 1))
		p.Remove("a/wall.glb")
		p.settle("missing", func() bool { return h.Get() == nil && errors.Is(h.Err(), fs.ErrNotExist) })
		p.Write("a/wall.glb", assettest.Triangle(2))
		p.settle("back", isWide(h, 2))
	})
}

func TestPathsAsPeopleTypeThem(t *testing.T) {
	p := newProject(t, Options{})
	p.Write("Models/Caf\u00e9.glb", assettest.Triangle(1))
	for written, want := range map[string]string{
		"Models\\Caf\u00e9.glb": "backslashes", "models/CAF\u00c9.GLB": "letter case", "Models/Cafe\u0301.glb": "letter case",
		"./x/../Models/Caf\u00e9.glb": "", "../Models/Caf\u00e9.glb": "outside the project", "/Models/a.glb": "outside the project",
		".outside/a.glb": "invalid", "Models": "folder",
	} {
		found, note, err := p.Resolve(Ref{Path: written})
		if err != nil {
			note = err.Error()
		}
		if !strings.Contains(note, want) || want == "" && note != "" || err == nil && found != "Models/Caf\u00e9.glb" {
			t.Errorf("%s: found %q, with %q", written, found, note)
		}
	}
}

func TestTexturesAreFoundAsExportersNameThem(t *testing.T) {
	p := newProject(t, Options{})
	for i, name := range []string{"m/a b.png", "m/100%.png", "m/Textures/skin.png", "m/paint.png", "far/only.png"} {
		p.Write(name, assettest.PNG(uint8(i)))
	}
	for i, c := range []struct {
		uri  string
		red  int
		note string
	}{
		{"a%20b.png", 0, ""}, {"./a b.png", 0, ""}, {"100%.png", 1, ""}, {`Textures\skin.png`, 2, ""}, {"textures/SKIN.png", 2, "letter case"},
		{`C:\Users\artist\skin.png`, 2, "found by name"}, {"file:///D:/art/a%20b.png", 0, "found by name"}, {"paint.psd", 3, "found by name"},
		{"only.png", 4, "found by name"}, {"https://example.invalid/x.png", -1, "never fetched"}, {"0.gltf", -1, "only these types"},
	} {
		h := p.texturedModel(fmt.Sprintf("m/%d.gltf", i), c.uri)
		p.Wait()
		wantEqual(t, c.uri, red(h), c.red)
		wantEqual(t, c.uri+" has a note", len(h.Get().Warnings) > 0, c.note != "")
		wantWarning(t, h.Get().Warnings, c.note)
	}
}

func TestImportSettings(t *testing.T) {
	p := newProject(t, Options{})
	p.Write("a.glb", animated())
	h := p.Model(Ref{Path: "a.glb"})
	p.WriteText("a.glb.meta", "# in inches\nscale: 0.5\nup_axis: Z\n")
	p.settle("loaded", isWide(h, 1))
	if got := h.Get().Bounds.Min; got.Sub(mgl64.Vec3{0, 0, -1}).Len() > 1e-6 {
		t.Errorf("the least corner is %v", got)
	}
	if got := mgl32.Vec3(h.Get().Clips[0].Tracks[0].Values); got.Sub(mgl32.Vec3{0, 0, -0.5}).Len() > 1e-6 {
		t.Errorf("the first key is %v", got)
	}
	p.identify("a.glb")
	wantWarning(t, []string{string(p.Read("a.glb.meta"))}, "# in inches\nscale: 0.5\n", "id: ", "hash: ")

	p.WriteText("a.glb.meta", "scale: -3\n")
	p.settle("loaded without the setting", isWide(h, 2))
	wantWarning(t, h.Get().Warnings, "a.glb.meta:1:8: scale -3")
	if _, err := p.Identify("a.glb"); err == nil || string(p.Read("a.glb.meta")) != "scale: -3\n" {
		t.Errorf("a faulty .meta was replaced: %v", err)
	}

	p.Write("a.png", assettest.PNG(1))
	p.WriteText("a.png.meta", "color_space: linear\n")
	img := p.Image(Ref{Path: "a.png"})
	p.Wait()
	wantEqual(t, "sRGB", img.Get().SRGB(true), false)
}

func TestOverlaysStandInForFiles(t *testing.T) {
	p := newProject(t, Options{})
	ref := Ref{Path: "new/a.material.yaml"}
	h, before := p.Material(ref), p.FileVersion(ref)
	p.SetOverlay(ref.Path, []byte("color: '#ff000080'\n"))
	if data, err := p.ReadFile(ref); err != nil || len(data) == 0 || p.FileVersion(ref) == before {
		t.Fatalf("read %q, %v", data, err)
	}
	p.Wait()
	wantEqual(t, "material", h.Get().Color.Vec3() == mgl32.Vec3{1, 0, 0} && h.Get().Alpha == AlphaBlend, true)
	p.SetOverlay(ref.Path, []byte("metallic: 7\n"))
	p.Wait()
	wantEqual(t, "error", fmt.Sprint(h.Err()), "new/a.material.yaml:1:11: metallic must be a number from 0 to 1, not \"7\"")
	p.SetOverlay(ref.Path, nil)
	p.Wait()
	wantEqual(t, "missing", h.Get() == nil && !p.Has("new"), true)
}

func TestArchivesAndOutsideFiles(t *testing.T) {
	dir := assettest.NewDir(t)
	dir.Write("src/a.glb", assettest.Triangle(1))
	dir.WriteText("src/a.dae", "x")
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	if err := errors.Join(writer.AddFS(os.DirFS(dir.Path("src"))), writer.Close()); err != nil {
		t.Fatal(err)
	}
	dir.Write("game.zip", archive.Bytes())
	l, err := OpenLibrary(dir.Path("game.zip"), Options{Outside: true})
	if err != nil {
		t.Fatal(err)
	}
	defer l.Close()
	outside, _ := l.Identify(dir.Path("src/a.glb"))
	packed, loose, dae := l.Model(Ref{Path: "a.glb"}), l.Model(outside), l.Model(Ref{Path: "a.dae"})
	l.Wait()
	wantEqual(t, "both load", isWide(packed, 1)() && isWide(loose, 1)() && !dir.Has("src/a.glb.meta"), true)
	wantWarning(t, []string{fmt.Sprint(dae.Err())}, "diorama bake")
}

func TestAnOutsideModelIsWatched(t *testing.T) {
	p, elsewhere := newProject(t, Options{Outside: true, Watch: true}), assettest.NewDir(t)
	elsewhere.Write("a.glb", assettest.Triangle(1))
	h := p.Model(Ref{Path: elsewhere.Path("a.glb")})
	p.settle("loaded", isWide(h, 1))
	elsewhere.Write("a.glb", assettest.Triangle(2))
	p.settle("reloaded", isWide(h, 2))
}

// asImporter reads glTF under another extension, which makes it count as slow.
func asImporter(before func(context.Context)) map[string]Importer {
	return map[string]Importer{".obj": func(ctx context.Context, name string, data []byte, read func(string) ([]byte, error)) (*Model, error) {
		before(ctx)
		return importGLTF(ctx, name, data, read)
	}}
}

func TestTheCacheIsKeyedByContentAndRebuiltWhenDamaged(t *testing.T) {
	var imports atomic.Int32
	options := Options{CacheDir: t.TempDir(), Importers: asImporter(func(context.Context) { imports.Add(1) })}
	p := newProject(t, options)
	p.WriteText("a.obj", assettest.GLTF("a.bin", ""))
	load := func(why string, size float64, want int32) {
		t.Helper()
		p.open(options)
		p.settle(why, isWide(p.Model(Ref{Path: "a.obj"}), size))
		wantEqual(t, "imports "+why, imports.Swap(0), want)
	}
	p.Write("a.bin", assettest.Corners(1))
	load("at first", 1, 1)
	load("from the cache", 1, 0)
	p.Write("a.bin", assettest.Corners(2))
	load("with another buffer", 2, 1)
	p.WriteText("a.obj.meta", "scale: 2\n")
	load("with another scale", 4, 0)
	entries, _ := filepath.Glob(filepath.Join(options.CacheDir, "*"))
	data, _ := os.ReadFile(entries[0])
	data[len(data)/2] ^= 1
	if err := os.WriteFile(entries[0], data, 0o666); err != nil {
		t.Fatal(err)
	}
	load("after damage", 4, 1)
	load("after the repair", 4, 0)
	p.Reimport("a.obj")
	p.Wait()
	wantEqual(t, "imports on request", imports.Load(), 1)
}

func TestCancelAndAReloadThatOvertakesSlowImports(t *testing.T) {
	var slow atomic.Bool
	slow.Store(true)
	p := newProject(t, Options{Watch: true, Importers: asImporter(func(ctx context.Context) {
		if slow.Load() {
			<-ctx.Done()
		}
	})})
	p.Write("quick.glb", assettest.Triangle(1))
	quick := p.Model(Ref{Path: "quick.glb"})
	p.Sync()
	count := workerLimit(priorityReload) + 2
	var last *Handle[Model]
	for i := range count {
		p.WriteText(fmt.Sprint(i, ".obj"), assettest.GLTF(assettest.DataURI(assettest.Corners(1)), ""))
		last = p.Model(Ref{Path: fmt.Sprint(i, ".obj")})
	}
	p.Write("quick.glb", assettest.Triangle(2))
	p.settle("reloaded", isWide(quick, 2))
	wantEqual(t, "pending", p.Pending(), count)
	p.Cancel()
	p.Sync()
	wantEqual(t, "cancelled", errors.Is(last.Err(), ErrCanceled) && p.Pending() == 0 && quick.Err() == nil, true)
	slow.Store(false)
	p.Reimport(fmt.Sprint(count-1, ".obj"))
	p.settle("imported after all", isWide(last, 1))
}

func TestAPanicInAnImporterIsAnError(t *testing.T) {
	p := newProject(t, Options{Importers: asImporter(func(context.Context) { panic("oops") })})
	p.WriteText("a.obj", "x")
	h := p.Model(Ref{Path: "a.obj"})
	p.Wait()
	wantEqual(t, "error", fmt.Sprint(h.Err()), "a.obj: the importer crashed: oops")
}
