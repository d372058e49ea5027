package sysfonts

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/image/font/gofont/goitalic"
)

func TestDamagedFallbackFontsAreSkipped(t *testing.T) {
	dir := t.TempDir()
	for name, data := range map[string][]byte{"DejaVuSans.ttf": goitalic.TTF[:100], "NotoSans-Regular.ttf": goitalic.TTF} {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if fonts := readFallbacks([]string{dir, filepath.Join(dir, "missing")}); len(fonts) != 1 || len(fonts[0]) != len(goitalic.TTF) {
		t.Errorf("got %d fonts, want only the whole one", len(fonts))
	}
}
