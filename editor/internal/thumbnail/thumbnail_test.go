package thumbnail

import (
	"image"
	"testing"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/asset/vfs"
	"github.com/diorama-editor/diorama/internal/test/assettest"
	"github.com/diorama-editor/diorama/render/view"
)

// countingImager reads the frame's world as a renderer would.
type countingImager struct{ pictures, entities int }

func (c *countingImager) Image(frame *view.Frame) (*image.NRGBA, error) {
	c.pictures, c.entities = c.pictures+1, frame.World.Len()
	return image.NewNRGBA(image.Rect(0, 0, frame.Width, frame.Height)), nil
}

func TestAPreviewIsDrawnOnceUntilOneOfItsFilesChanges(t *testing.T) {
	dir, woken, imager := assettest.NewDir(t), make(chan struct{}, 16), new(countingImager)
	dir.Write("a.glb", assettest.Triangle(1))
	dir.WriteText("p.scene.yaml", "diorama: 1\nentities:\n  - components: {model: {asset: a.glb}}\n")
	files, registry := catalog.New(vfs.Disk(dir.Root), catalog.Options{}), engine.NewRegistry()
	options := assets.Options{CacheDir: t.TempDir(), OnChange: func() { woken <- struct{}{} }}
	preview := func(path string) *Preview {
		m := NewMaker(options, imager)
		defer m.Close()
		m.Start(Subject{Files: files, Path: path, Registry: registry})
		for {
			files.Refresh() // as the window's own work goes on meanwhile
			if _, p := m.Finish(true); p != nil {
				return p
			}
			<-woken
		}
	}
	first := preview("p.scene.yaml")
	if first.Picture == nil || imager.entities == 0 || preview("p.scene.yaml").Picture == nil || imager.pictures != 1 {
		t.Fatalf("%d pictures were drawn for %+v", imager.pictures, first)
	}
	dir.WriteText("a.glb", "broken")
	if first.Current(files) || preview("a.glb").Error == "" || preview("p.scene.yaml").Warnings == nil {
		t.Error("the change went unnoticed")
	}
}
