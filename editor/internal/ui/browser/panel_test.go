package browser

import (
	"fmt"
	"image"
	"slices"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/assetops"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/thumbnail"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit/kittest"
	"github.com/diorama-editor/diorama/internal/test/assettest"
	"github.com/diorama-editor/diorama/render/view"
)

// widths stands in for the renderer: its picture is as many pixels wide as the model is metres.
type widths struct{}

func (widths) Image(f *view.Frame) (*image.NRGBA, error) {
	width := f.World.Geometry(f.World.FirstChild(f.World.Root()), f.Library).Bounds.Size()[0]
	return image.NewNRGBA(image.Rect(0, 0, int(width), 1)), nil
}

type fixture struct {
	*kittest.Harness
	t   testing.TB
	dir *assettest.Dir
	ed  *core.Editor
}

func newFixture(t testing.TB) *fixture {
	f := &fixture{Harness: kittest.New(t), t: t, dir: assettest.NewDir(t)}
	f.dir.WriteText("main.scene.yaml", "diorama: 1\nentities: []\n")
	return f
}

func (f *fixture) open() (closeAll func()) {
	options := assets.Options{Watch: true, Maintain: true}
	f.ed = core.New(core.Options{Assets: options, Interactive: true})
	ops, maker := assetops.Install(f.ed, options), thumbnail.NewMaker(options, widths{})
	if _, err := f.ed.Open(f.dir.Path("main.scene.yaml")); err != nil {
		f.t.Fatal(err)
	}
	f.Show(New(f.Host, f.ed, ops, maker))
	draw := f.Draw
	f.Draw = func() {
		f.ed.Update(0)
		draw()
	}
	return func() {
		_ = f.ed.CloseAll()
		maker.Close()
		ops.Close()
	}
}

func start(t *testing.T) *fixture {
	f := newFixture(t)
	f.dir.Write("100%s##a.glb", assettest.Triangle(3))
	f.dir.Write("props/wall10.glb", assettest.Triangle(1))
	f.dir.Write("props/wall9.glb", assettest.Triangle(1)[:60])
	f.dir.Write("props/wall.png", assettest.PNG(1))
	t.Cleanup(f.open())
	f.await("props")
	return f
}

func (f *fixture) until(what string, done func() bool) {
	f.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !done(); f.Frame() {
		if time.Sleep(time.Millisecond); time.Now().After(deadline) {
			f.t.Fatalf("never saw %s in:\n%s", what, f.Text())
		}
	}
}

func (f *fixture) await(text string) {
	f.t.Helper()
	f.until(text, func() bool { return f.Sees(text) })
}

func TestFoldersSearchAndImportErrors(t *testing.T) {
	f := start(t)
	f.DoubleClick("props")
	if f.Find("wall9.glb").X > f.Find("wall10.glb").X || f.Sees("100%s##a.glb") {
		t.Errorf("the folder shows as:\n%s", f.Text())
	}
	f.Click("wall9.glb")
	f.await("truncated")
	f.Click("All types")
	f.Click("Images")
	if !f.Sees("wall.png") || f.Sees("wall10.glb") {
		t.Errorf("the filter shows:\n%s", f.Text())
	}
	f.Click("Images")
	f.Click("All types")
	f.Click("Search assets")
	f.Type("100 GLB")
	f.Expect("100%s##a.glb")
	if f.dir.Has("props/wall9.glb.meta") {
		t.Error("looking wrote a .meta")
	}
}

func TestAThumbnailFollowsItsFileAndSettings(t *testing.T) {
	f := start(t)
	hasWidth := func(width int) func() bool {
		return func() bool {
			img := f.Images[f.Host.Thumbnail("100%s##a.glb")]
			return img != nil && img.Rect.Dx() == width && len(f.Images) == 1
		}
	}
	f.until("the thumbnail", hasWidth(3))
	f.dir.Write("100%s##a.glb", assettest.Triangle(5))
	f.until("the new thumbnail", hasWidth(5))
	f.Click("100%s##a.glb")
	f.Expect("5 × 1 × 0 m")
	f.ClickAt(f.After("Scale")[0].Center())
	f.Enter("2")
	f.until("the scaled thumbnail", hasWidth(10))
}

func TestPlaceRenameMoveDeleteAndRelink(t *testing.T) {
	f := start(t)
	f.DoubleClick("100%s##a.glb")
	tile := f.FindAll("100%s##a.glb")[0]
	f.ClickAt(tile)
	f.Press(imgui.KeyF2)
	f.Enter("a:b")
	f.Expect("cannot hold")
	f.Enter("crate")
	f.Drag(f.FindAll("crate.glb")[0], f.FindAll("props")[0])
	if !f.dir.Has("props/crate.glb.meta") {
		t.Fatalf("the file did not move:\n%s", f.Text())
	}
	f.DoubleClick("props")
	f.RightClick("crate.glb")
	f.Click("Delete…")
	var question kit.Question
	f.until("the question", func() bool {
		for _, question = range f.Host.TakeRequests().Questions {
			return true
		}
		return false
	})
	if !slices.Equal(question.Details, []string{"main.scene.yaml: 100%s##a"}) {
		t.Errorf("the users are %q", question.Details)
	}
	question.Answers[0].Do()
	f.ed.Active().LoadAssets()
	f.await("1 problem")
	f.Click("1 problem")
	f.Click("Relink…")
	f.Host.TakeRequests().Files[0].Done(f.dir.Path("props/wall10.glb"))
	f.await("without a problem")
}

func TestImportRunsInTheBackgroundAndShowsTheFile(t *testing.T) {
	f, downloads := start(t), assettest.NewDir(t)
	downloads.Write("chair.glb", assettest.Triangle(2))
	f.Click("Import")
	f.Host.TakeRequests().Files[0].DoneMany(downloads.Path("chair.glb"))
	f.await("2 × 1 × 0 m")
	if !f.dir.Has("models/chair.glb") {
		t.Error("the file is not in the project")
	}
}

// BenchmarkOpenProject opens a project and draws frames until its files show. The scan is in
// the background, so the time to the first frames should not grow with the project.
func BenchmarkOpenProject(b *testing.B) {
	for _, files := range []int{200, 20_000} {
		b.Run(fmt.Sprint(files, "-files"), func(b *testing.B) {
			f := newFixture(b)
			for i := range files {
				f.dir.Write(fmt.Sprintf("pack%d/prop%d.glb", i/100, i), nil)
			}
			var opening, listing, longest time.Duration
			for b.Loop() {
				start := time.Now()
				closeAll := f.open()
				opening += time.Since(start)
				for ready := false; !ready; time.Sleep(time.Millisecond) {
					ready = assetops.Files(f.ed.Active()).Ready() != nil
					frame := time.Now()
					f.Frame()
					longest = max(longest, time.Since(frame))
				}
				listing += time.Since(start)
				closeAll()
			}
			b.ReportMetric(opening.Seconds()*1000/float64(b.N), "open-ms")
			b.ReportMetric(listing.Seconds()*1000/float64(b.N), "listed-ms")
			b.ReportMetric(longest.Seconds()*1000, "longest-frame-ms")
		})
	}
}

func TestFilesOfUnknownTypesAreListedWithTheReason(t *testing.T) {
	f := start(t)
	f.dir.WriteText("chair.max", "x")
	f.await("chair.max")
	f.Click("chair.max")
	f.await("own file")
	if f.Sees("diorama.yaml") {
		t.Errorf("the folder shows as:\n%s", f.Text())
	}
}
