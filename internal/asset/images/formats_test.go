package images

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/diorama-editor/diorama/internal/asset/images/basis"
	"github.com/diorama-editor/diorama/internal/test/assettest"
)

// The files in testdata all show ramp, as Blender, ImageMagick and the Basis Universal encoder write it.
// The EXR files hold its colour from 0 to 4.
const rampWidth, rampHeight = 37, 35

func ramp(x, y int) [4]int { return [4]int{40 + 5*x, 220 - 5*y, 60 + 2*x + 2*y, 255 - 3*x} }

func ramps(t testing.TB, pattern string) map[string][]byte {
	names, _ := filepath.Glob("testdata/" + pattern)
	files := map[string][]byte{}
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		files[filepath.Base(name)] = data
	}
	if len(files) == 0 {
		t.Fatalf("no file matches %s", pattern)
	}
	return files
}

func TestFilesOfOtherProgramsShowTheRamp(t *testing.T) {
	lossy := map[string]float64{"b44a": 1, "dwaa": 3, "dwab": 3, "bc3": 14, "uastc": 10, "etc1s": 28}
	for name, data := range ramps(t, "ramp-*") {
		p, err := Decode(data)
		if err != nil || p.Width != rampWidth || p.Height != rampHeight {
			t.Errorf("%s: %v", name, err)
			continue
		}
		worst := 0.0
		for i := range rampWidth * rampHeight {
			for c, want := range ramp(i%rampWidth, i/rampWidth) {
				if p.Pix != nil {
					worst = max(worst, math.Abs(float64(int(p.Pix[4*i+c])-want)))
				} else if c < 3 {
					worst = max(worst, math.Abs(float64(p.HDR[3*i+c])*255/4-float64(want)))
				}
			}
		}
		if kind := strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '.' })[1]; worst > lossy[kind]+0.1 {
			t.Errorf("%s is off by %.2f of 255", name, worst)
		}
		if _, err := Decode(data[:len(data)*2/3]); err == nil {
			t.Errorf("two thirds of %s decode", name)
		}
	}
}

func dds(width, height, dxgi uint32, texels []byte) []byte {
	header := ddsHeader{Magic: 0x20534444, Size: 124, Width: width, Height: height, FormatSize: 32, FormatFlags: 4, FourCC: [4]byte([]byte("DX10"))}
	return assettest.Bytes(header, []uint32{dxgi, 3, 0, 1, 0}, texels)
}

func noise(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}

// Random blocks reach every mode and partition. The sums guard decoders that were compared on such
// blocks with Pillow and the Basis Universal transcoder.
func TestRandomBlocksDecodeAsBefore(t *testing.T) {
	const side = 512
	sum := func(p *Picture, err error) string {
		if err != nil {
			return err.Error()
		}
		return fmt.Sprintf("%08x", crc32.ChecksumIEEE(assettest.Bytes(p.Pix, p.HDR)))
	}
	texels := noise(side * side)
	got := []string{sum(blocks(16, basis.UASTC).picture(side, side, texels))}
	for _, dxgi := range []uint32{71, 74, 77, 80, 83, 95, 96, 98} {
		got = append(got, sum(Decode(dds(side, side, dxgi, texels))))
	}
	if want := "42c81f7f 6832d53d a52c49dc e2f7aa76 b7cee224 5fb05b75 5f1efec3 8c0148de 412e4a93"; strings.Join(got, " ") != want {
		t.Errorf("UASTC and BC1 to BC7 give\n%s, want\n%s", strings.Join(got, " "), want)
	}
}

func TestTwoChannelsBecomeANormalAndOneAGrey(t *testing.T) {
	flat := func(v byte) []byte { return []byte{v, v, 0, 0, 0, 0, 0, 0} }
	for want, data := range map[[4]uint8][]byte{
		{204, 128, 229, 255}: dds(1, 1, 83, append(flat(204), flat(128)...)),
		{128, 255, 128, 255}: dds(1, 1, 84, append(flat(0), flat(127)...)),
		{77, 77, 77, 255}:    dds(1, 1, 80, flat(77)),
		{0, 255, 0, 255}:     dds(1, 1, 85, []byte{0xe0, 0x07}),
	} {
		if p, err := Decode(data); err != nil || [4]uint8(p.Pix) != want {
			t.Errorf("got %+v, %v; want %v", p, err, want)
		}
	}
}

func TestLightIsFiniteAndNotNegative(t *testing.T) {
	p, err := Decode(dds(1, 1, 10, assettest.Bytes([]uint16{0x7c00, 0x7e00, 0xbc00, 0})))
	if err != nil || !slices.Equal(p.HDR, []float32{largestHalf, 0, 0}) {
		t.Errorf("infinity, NaN and -1 give %+v, %v", p, err)
	}
}

func TestWhatIsNotSupportedIsNamed(t *testing.T) {
	cube := dds(4, 4, 71, noise(48))
	cube[113] = 2
	exr := ramps(t, "ramp-zips-half.exr")["ramp-zips-half.exr"]
	for cause, data := range map[string][]byte{
		"cube maps": cube, "DXGI 67": dds(1, 1, 67, noise(4)), "the limit is": dds(1<<20, 1<<20, 71, nil), "KTX 1": []byte("\xabKTX 11"),
		"compression 10": bytes.Replace(exr, []byte("compression\x00\x01\x00\x00\x00\x02"), []byte("compression\x00\x01\x00\x00\x00\x0a"), 1),
	} {
		if _, err := Decode(data); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func checkAnyImage(t *testing.T, data []byte) {
	if width, height, _ := Size(data); width*height > 1<<16 {
		return // it would only be slow
	}
	if p, err := Decode(data); err == nil && len(p.Pix)/4+len(p.HDR)/3 != p.Width*p.Height {
		t.Fatalf("%d x %d has %d and %d values", p.Width, p.Height, len(p.Pix), len(p.HDR))
	}
}

func fuzzRamps(f *testing.F, pattern string) {
	for _, data := range ramps(f, pattern) {
		f.Add(data)
	}
	f.Fuzz(checkAnyImage)
}

func FuzzKTX2(f *testing.F) { fuzzRamps(f, "*.ktx2") }
func FuzzEXR(f *testing.F)  { fuzzRamps(f, "*.exr") }
func FuzzTIFF(f *testing.F) { fuzzRamps(f, "*.tif") }

func FuzzDDS(f *testing.F) {
	for _, format := range gpuFormats {
		if format.dxgi != nil {
			f.Add(dds(5, 3, uint32(format.dxgi[0]), noise(format.length(5, 3))))
		}
	}
	fuzzRamps(f, "*.dds")
}
