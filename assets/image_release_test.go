package assets

import (
	"bytes"
	"image"
	"image/png"
	"math/rand/v2"
	"runtime"
	"testing"
	"testing/fstest"
	"weak"
)

func noisePNG(t *testing.T, side int) (pix, file []byte) {
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	_, _ = rand.NewChaCha8([32]byte{}).Read(img.Pix)
	var out bytes.Buffer
	if err := png.Encode(&out, img); err != nil {
		t.Fatal(err)
	}
	return img.Pix, out.Bytes()
}

func TestReleasedPixelsComeBackAfterTheFileIsGone(t *testing.T) {
	pix, file := noisePNG(t, 300)
	cache := t.TempDir()
	for range 2 { // the second time the facts are cached
		files := fstest.MapFS{"large.png": {Data: file}, "short.png": {Data: file[:len(file)/2]}}
		l := NewLibrary(files, Options{Pixels: ReleasePixels, CacheDir: cache})
		large, short := l.Image(Ref{Path: "large.png"}), l.Image(Ref{Path: "short.png"})
		l.Wait()
		l.Close()
		clear(files)
		img := large.Get()
		if img.Pix != nil || img.Source != nil || img.Width != 300 || img.Opaque || img.Preview().Width != previewSide || short.Err() == nil {
			t.Fatalf("%d bytes of pixels and %d of source are kept; the cut file gave %v", len(img.Pix), len(img.Source), short.Err())
		}
		for range 2 {
			gotPix, pixErr := img.Pixels()
			gotFile, fileErr := img.File()
			if pixErr != nil || fileErr != nil || !bytes.Equal(gotPix, pix) || !bytes.Equal(gotFile, file) {
				t.Errorf("other pixels or another file came back: %v, %v", pixErr, fileErr)
			}
		}
	}
	for policy, side := range map[PixelPolicy]int{KeepPixels: 300, PreviewPixels: previewSide} {
		l := NewLibrary(fstest.MapFS{"large.png": {Data: file}}, Options{Pixels: policy, CacheDir: cache})
		h := l.Image(Ref{Path: "large.png"})
		l.Wait()
		l.Close()
		if img := h.Get(); img.Width != side || len(img.Pix) != 4*side*side {
			t.Errorf("policy %d gives a width of %d and %d bytes", policy, img.Width, len(img.Pix))
		}
	}
}

func TestEvictFreesOnlyWhatIsUnused(t *testing.T) {
	files := fstest.MapFS{}
	for side, name := range []string{1: "used.png", 2: "unused.png", 3: "held.png"}[1:] {
		_, file := noisePNG(t, side+1)
		files[name] = &fstest.MapFile{Data: file}
	}
	l := NewLibrary(files, Options{})
	defer l.Close()
	get := func(name string) *Image { return l.Image(Ref{Path: name}).Get() }
	held := l.Image(Ref{Path: "held.png"})
	get("used.png")
	get("unused.png")
	l.Wait()
	used, unused := weak.Make(get("used.png")), weak.Make(get("unused.png"))
	if count := l.Evict(); count != 3 {
		t.Errorf("the first call left %d", count)
	}
	get("used.png")
	count := l.Evict()
	runtime.GC()
	if count != 1 || len(l.Imports()) != 1 || used.Value() != get("used.png") || unused.Value() != nil {
		t.Errorf("%d are held, and the unused one is %v", count, unused.Value())
	}

	_, larger := noisePNG(t, 9)
	l.SetOverlay("held.png", larger)
	if held.Get() == nil || l.Image(Ref{Path: "held.png"}) != held {
		t.Error("a handle did not outlive its eviction")
	}
	get("unused.png")
	if l.Wait(); held.Get().Width != 9 || get("unused.png") == nil {
		t.Error("an evicted asset did not catch up with its file")
	}
}
