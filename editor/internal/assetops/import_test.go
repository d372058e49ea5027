package assetops_test

import (
	"archive/zip"
	"bytes"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/assetops"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/internal/test/assettest"
)

func (s *script) download(name, image string, size float32) {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	err := w.AddFS(fstest.MapFS{
		"top/scene.gltf": {Data: []byte(assettest.GLTF("scene.bin", image))}, "top/scene.bin": {Data: assettest.Corners(size)},
		"top/textures/paint.png": {Data: assettest.PNG(3)}, "top/license.txt": {Data: []byte("CC0")},
	})
	if err != nil || w.Close() != nil {
		s.t.Fatal("cannot write the archive")
	}
	s.outside.Write(name, out.Bytes())
}

func TestAZipBringsItsModelTexturesAndLicence(t *testing.T) {
	s := start(t)
	s.download("sign.zip", "textures/paint.png", 2)
	s.expect("import --place $OUT/sign.zip", `["models/sign/scene.gltf"]`)
	s.expectSound(2)
	if !s.Has("models/sign/textures/paint.png") || !s.Has("models/sign/license.txt") {
		t.Error("the texture or the licence is missing")
	}
	s.download("post.zip", "textures/paint.png", 3)
	s.expect("import --replace $OUT/post.zip", `["models/post/scene.gltf"]`)
	s.download("sign.zip", "textures/paint.png", 4)
	s.expect("import --replace $OUT/sign.zip", `["models/sign/scene.gltf"]`)
	s.expectSound(4)
}

func TestAZipsModelReadsNothingOutsideIt(t *testing.T) {
	s := start(t)
	s.download("sign.zip", strings.Repeat("../", 20)+filepath.ToSlash(s.outside.Path("kit/unrelated.png"))[1:], 2)
	s.run("import $OUT/sign.zip")
	s.expect("asset models/sign/scene.gltf", "outside the project", `"needs":["models/sign/scene.bin"]`)
}

func TestARevisedFileCanReplaceTheOldOne(t *testing.T) {
	s := start(t)
	s.outside.Write("hero.glb", assettest.Triangle(1))
	s.run("import --place $OUT/hero.glb", "import-setting models/hero.glb scale 2", "new-folder cast", "move-asset models/hero.glb cast/")
	s.outside.Write("hero.glb", assettest.Triangle(3))
	s.expect("import --replace $OUT/hero.glb", `["cast/hero.glb"]`)
	s.expectSound(6)
	if kept, _ := filepath.Glob(s.Path(".trash/*/cast/hero.glb")); len(kept) != 1 {
		t.Errorf("the trash holds %q", kept)
	}
}

func TestTheWindowAsksBeforeItImportsARevisedFile(t *testing.T) {
	s := start(t)
	s.Write("models/hero.glb", assettest.Triangle(1))
	s.outside.Write("hero.glb", assettest.Triangle(3))
	ed := core.New(core.Options{Interactive: true})
	ops := assetops.Install(ed, assets.Options{})
	t.Cleanup(func() { _ = ed.CloseAll() })
	d, err := ed.Open(s.Path("main.scene.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	finish := func(words ...string) []assetops.Offer {
		ed.Do("import", words...)
		ops.Close()
		ed.Update(0)
		return assetops.TakeOffers(d)
	}
	offers := finish(s.outside.Path("hero.glb"))
	if len(offers) != 1 || offers[0].Assets[0] != "models/hero.glb" || s.Has("models/hero/hero.glb") {
		t.Fatalf("the offers are %+v", offers)
	}
	if again := finish(offers[0].KeepBoth...); again != nil || !s.Has("models/hero/hero.glb") {
		t.Errorf("keeping both gives %+v", again)
	}
	if finish(offers[0].Replace...); !bytes.Equal(s.Read("models/hero.glb"), assettest.Triangle(3)) {
		t.Error("the old file was not replaced")
	}
}

func TestAFileOfAnUnknownTypeIsRefusedAsThat(t *testing.T) {
	s := start(t)
	s.Write("chair.max", []byte{0xd0, 0xcf, 0, 0})
	s.refuse("import "+s.Path("chair.max"), "export it from there")
	if _, err := s.ed.Open(s.Path("chair.max")); err == nil || !strings.Contains(err.Error(), "export it from there") {
		t.Errorf("opening it gives %v", err)
	}
}
