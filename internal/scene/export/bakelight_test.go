package export_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/internal/scene/bounce"
	"github.com/diorama-editor/diorama/internal/scene/export"
	"github.com/diorama-editor/diorama/scenes"
)

func TestAGameFindsTheLightThatWasBakedForItsScene(t *testing.T) {
	const entities = "entities:\n  - name: Step\n    components: {block: {size: [2, 0.5, 1]}}\n  - name: Slate\n    components: {model: {asset: slate.obj}}\n"
	library := assets.NewLibrary(fstest.MapFS{
		"main.scene.yaml": {Data: []byte("diorama: 1\nsettings:\n  environment: {bounce: true}\n" + entities)},
		"old.scene.yaml":  {Data: []byte("diorama: 1\n" + entities)},
		"slate.obj":       {Data: []byte("v 0 1 0\nv 0 1 6\nv 1 1 0\nf 1 2 3\n")},
	}, assets.Options{})
	defer library.Close()
	var out bytes.Buffer
	if _, err := export.Bake(&out, library, assets.Options{}, scenes.NewRegistry(), export.BakeOptions{}); err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(out.Bytes()), int64(out.Len()))
	if err != nil {
		t.Fatal(err)
	}
	game, err := scenes.Load(archive, "main.scene.yaml", scenes.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer game.Library.Close()
	want, _ := bounce.Bake(game.World, game.Library, "")
	if stored, _ := fs.Glob(archive, "baked-light/*/*"); len(stored) != 1 || stored[0] != want {
		t.Errorf("the zip holds %v, and the game looks for %s", stored, want)
	}
}
