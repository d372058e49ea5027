package player

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
)

func TestEveryKindOfPathLeadsToTheProjectAndItsScene(t *testing.T) {
	scene := &fstest.MapFile{Data: []byte("diorama: 1\n")}
	files := fstest.MapFS{"game/diorama.yaml": scene, "game/main.scene.yaml": scene, "game/levels/two.scene.yaml": scene, "game/art/a.txt": scene}
	var archive bytes.Buffer
	writer, dir := zip.NewWriter(&archive), t.TempDir()
	if err := errors.Join(writer.AddFS(files), writer.Close(), os.CopyFS(dir, files), os.WriteFile(filepath.Join(dir, "a.zip"), archive.Bytes(), 0o644)); err != nil {
		t.Fatal(err)
	}
	t.Chdir(filepath.Join(dir, "game"))
	for _, c := range []struct {
		options Options
		want    string
		live    bool
	}{
		{Options{}, "main.scene.yaml", true},
		{Options{Path: "diorama.yaml"}, "main.scene.yaml", true},
		{Options{Path: "art"}, "main.scene.yaml", true},
		{Options{Path: "levels/two.scene.yaml"}, "levels/two.scene.yaml", true},
		{Options{Path: "../a.zip"}, "main.scene.yaml", false},
		{Options{Files: files}, "main.scene.yaml", false},
		{Options{Files: files, Path: "game", Settings: Settings{Scene: "levels/two.scene.yaml"}}, "levels/two.scene.yaml", false},
		{Options{Files: os.DirFS(dir), Path: "a.zip"}, "main.scene.yaml", false},
	} {
		s, err := openSource(&c.options)
		if err != nil {
			t.Fatalf("%q: %v", c.options.Path, err)
		}
		// A game names its other scenes from the project's root.
		l := loadLevel(s, "levels/two.scene.yaml", &c.options)
		if l.err != nil || s.scene != c.want || s.live() != c.live {
			t.Fatalf("%q begins with %s, live: %v; the next scene gives %v", c.options.Path, s.scene, s.live(), l.err)
		}
		if err := errors.Join(l.scene.Close(), s.close()); err != nil {
			t.Error(err)
		}
	}
}
