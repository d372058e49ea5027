package vk

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/diorama-editor/diorama/render/internal/resource"
)

func open(t *testing.T, options Options) *Device {
	if options.Validate = true; options.OnMessage == nil {
		options.OnMessage = func(message string) { t.Error(message) }
	}
	d, err := Open(options)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestTheBestAdapterThatWorksIsOpened(t *testing.T) {
	adapters := []Adapter{
		{Index: 0, Name: "llvmpipe", Kind: Software},
		{Index: 1, Name: "Intel Iris", Kind: Integrated},
		{Index: 2, Name: "Old Radeon", Kind: Discrete, Problem: "too old"},
		{Index: 3, Name: "GeForce 4070", Kind: Discrete},
	}
	for _, c := range []struct {
		wish, broken string
		want         int
		said         string
	}{
		{"", "", 3, "cannot use Old Radeon: too old; using GeForce 4070"},
		{"0", "", 0, ""}, {"iris", "", 1, ""}, {"4070", "", 3, ""}, {"software", "", 0, ""}, {"discrete", "", 3, "too old"},
		{"", "GeForce 4070", 1, "cannot use GeForce 4070: it is broken; using Intel Iris"},
		{"", "GeForce 4070, Intel Iris", 0, "cannot use Intel Iris: it is broken; using llvmpipe"},
		{"", "GeForce 4070, Intel Iris, llvmpipe", -1, "cannot use GeForce 4070: it is broken"},
		{"iris", "Intel Iris", -1, "cannot use Intel Iris: it is broken"},
		{"radeon", "", -1, "too old"}, {"7", "", -1, "1: Intel Iris"}, {"voodoo", "", -1, "3: GeForce 4070"},
	} {
		said, got := "", &Adapter{Index: -1}
		listed, err := candidates(adapters, c.wish)
		if err == nil {
			got, err = openFirst(listed, func(message string) { said += message }, func(a Adapter) (*Adapter, error) {
				if strings.Contains(c.broken, a.Name) {
					return nil, errors.New("it is broken")
				}
				return &a, nil
			})
		}
		if err != nil {
			said, got = err.Error(), &Adapter{Index: -1}
		}
		if got.Index != c.want || !strings.Contains(said, c.said) || c.said == "" && said != "" {
			t.Errorf("%+v: opened %d and said %q", c, got.Index, said)
		}
	}
}

func TestMissingLoaderAndDriverAreExplained(t *testing.T) {
	if os.Getenv("VK_DRIVER_FILES") == os.DevNull {
		if _, err := Open(Options{}); !errors.Is(err, ErrNoDriver) {
			t.Errorf("with no driver: %v", err)
		}
		return
	}
	if err := loadFrom("libvulkan-that-is-not-there.so"); !errors.Is(err, ErrNoLoader) {
		t.Errorf("with no loader: %v", err)
	}
	child := exec.Command(os.Args[0], "-test.run", t.Name())
	child.Env = append(os.Environ(), "VK_DRIVER_FILES="+os.DevNull, "VK_ICD_FILENAMES="+os.DevNull)
	if output, err := child.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, output)
	}
}

// Other tests prove nothing by their silence unless a hazard is reported.
func TestValidationHearsAMissingBarrier(t *testing.T) {
	var said []string
	d := open(t, Options{OnMessage: func(message string) { said = append(said, message) }})
	defer d.Close()
	buffer, f := must(d.NewBuffer(64, OnDevice)), must(d.Begin())
	f.Upload(buffer, 0, make([]byte, 64))
	f.Upload(buffer, 0, make([]byte, 64))
	if err := f.Submit(); err != nil || len(said) == 0 || !strings.Contains(said[0], "SYNC-HAZARD") {
		t.Errorf("%v; the layer said %q", err, said)
	}
}

func TestUploadsLargerThanTheRingArriveAndFreeingWaitsForTheFrame(t *testing.T) {
	d := open(t, Options{})
	defer d.Close()
	before := d.Memory()
	spec := ImageSpec{Width: 2048, Height: 2100, Format: RGBA8}
	pixels := bytes.Repeat([]byte{1, 2, 3, 4, 5, 6, 7}, 4*spec.Width*spec.Height/7)
	source, target, f := must(d.NewImage(spec)), must(d.NewImage(spec)), must(d.Begin())
	f.UploadImage(source, pixels)
	f.Barrier(source, resource.CopySource, false)
	f.Barrier(target, resource.CopyTarget, true)
	f.Copy(source, target)
	d.FreeImage(source)
	if err := f.Submit(); err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(must(d.Read(target)).Pix, pixels) {
		t.Error("the pixels changed on their way")
	}
	d.FreeImage(target)
	if err := d.Wait(); err != nil || d.Memory() != before {
		t.Errorf("%v; memory went from %+v to %+v", err, before, d.Memory())
	}
}

func TestPipelineCacheIsSavedAndDamageIsIgnored(t *testing.T) {
	options := Options{CacheDir: t.TempDir()}
	d := open(t, options)
	path := d.cachePath()
	d.Close()
	saved := must(os.ReadFile(path))
	saved[len(saved)-1]++
	if err := os.WriteFile(path, saved, 0o644); err != nil || readCache(path) != nil {
		t.Fatal("a damaged cache is accepted", err)
	}
	if open(t, options).Close(); readCache(path) == nil {
		t.Error("the damaged cache was not replaced")
	}
}
