package atomicfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/diorama-editor/diorama/internal/test/assettest"
)

func TestOnWindowsASaveWaitsForAReader(t *testing.T) {
	path := filepath.Join(assettest.ForWine(t).TempDir(), "a.txt")
	if err := WriteFile(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	reader, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	if err := WriteFile(path, []byte("new")); err == nil || !strings.Contains(err.Error(), "another program has it open") {
		t.Fatalf("with a reader that stays: %v", err)
	}
	time.AfterFunc(patience/20, func() { _ = reader.Close() })
	if err := WriteFile(path, []byte("new")); err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile(path); string(got) != "new" {
		t.Errorf("the file holds %q", got)
	}
}

func TestOnWindowsNoFileGoesToADeviceOrAStream(t *testing.T) {
	for _, name := range []string{"CON", "a:b.scene.yaml"} {
		if err := WriteFile(filepath.Join(assettest.ForWine(t).TempDir(), name), []byte("x")); err == nil {
			t.Errorf("%s was written", name)
		}
	}
}
