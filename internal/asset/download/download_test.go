package download

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

type entry struct {
	zip.FileHeader
	text string
}

func named(name, text string) entry {
	return entry{zip.FileHeader{Name: name, Method: zip.Deflate}, text}
}

func archive(t testing.TB, entries ...entry) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, e := range entries {
		create := w.CreateHeader
		if e.UncompressedSize64 > 0 {
			create = w.CreateRaw
		}
		f, err := create(&e.FileHeader)
		if err == nil {
			_, err = f.Write([]byte(e.text))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// unpacked lists the files that appear in and around the folder "out".
func unpacked(t *testing.T, data string) (names []string, err error) {
	dir := t.TempDir()
	if os.WriteFile(filepath.Join(dir, "in.zip"), []byte(data), 0o666) != nil || os.Mkdir(filepath.Join(dir, "out"), 0o777) != nil {
		t.Fatal("cannot write the archive")
	}
	err = Unpack(filepath.Join(dir, "in.zip"), filepath.Join(dir, "out"))
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, e fs.DirEntry, _ error) error {
		if !e.IsDir() && name != "in.zip" {
			names = append(names, name)
		}
		return nil
	})
	return names, err
}

func sample(t testing.TB) string {
	link := named("link.png", "../elsewhere.png")
	link.SetMode(fs.ModeSymlink)
	return archive(t, named(`textures\wood.png`, "x"), named("setup.exe", "x"), named("License.txt", "x"), named("__MACOSX/a.glb", "x"), link,
		named("source/upload.zip", archive(t, named("chair.fbx", "x"), named("deeper.zip", "x"))))
}

func TestOnlyAssetsAndNoticesAreUnpacked(t *testing.T) {
	names, err := unpacked(t, sample(t))
	if want := "out/License.txt out/source/chair.fbx out/source/upload.zip out/textures/wood.png"; err != nil || strings.Join(names, " ") != want {
		t.Errorf("got %q, %v", names, err)
	}
}

func TestBadArchivesAreRefusedWithTheCause(t *testing.T) {
	for _, c := range []struct{ cause, data string }{
		{"did not finish", sample(t)[:200]},
		{"outside its folder", archive(t, named("a.glb", "x"), named("../a.glb", "x"))},
		{"outside its folder", archive(t, named(`b\..\..\a.glb`, "x"))},
		{"outside its folder", archive(t, named("/a.glb", "x"))},
		{"outside its folder", archive(t, named("C:/a.glb", "x"))},
		{"more than the limit", archive(t, entry{zip.FileHeader{Name: "a.glb", UncompressedSize64: 1 << 30}, ""})},
		{"password", archive(t, entry{zip.FileHeader{Name: "a.glb", Flags: 1}, "x"})},
	} {
		if names, err := unpacked(t, c.data); err == nil || !strings.Contains(err.Error(), c.cause) || !strings.Contains(err.Error(), "in.zip") || names != nil {
			t.Errorf("got %q, %v; want %q", names, err, c.cause)
		}
	}
}

func FuzzUnpack(f *testing.F) {
	f.Add(sample(f))
	f.Fuzz(func(t *testing.T, data string) {
		names, _ := unpacked(t, data)
		for _, name := range names {
			if !strings.HasPrefix(name, "out/") {
				t.Fatalf("%s was written", name)
			}
		}
	})
}
