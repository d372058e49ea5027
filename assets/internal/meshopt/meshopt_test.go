package meshopt

import (
	"encoding/binary"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestIndicesFollowTwoBaselines(t *testing.T) {
	out := make([]byte, 8)
	// 5 on the first baseline, 300 on the second, then one less on each.
	data := []byte{0xd1, 5 << 2, 0xb1, 0x09, 0b10, 0b11, 0, 0, 0, 0}
	if err := Decode(out, data, 2, "INDICES", ""); err != nil || !slices.Equal(out, []byte{5, 0, 44, 1, 4, 0, 43, 1}) {
		t.Errorf("got %v, %v", out, err)
	}
	if Decode(out[:6], data, 2, "INDICES", "") == nil || Decode(out, data[:len(data)-1], 2, "INDICES", "") == nil {
		t.Error("a stream of the wrong length decodes")
	}
}

var (
	modes   = []string{"ATTRIBUTES", "TRIANGLES", "INDICES"}
	filters = []string{"", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"}
)

// FuzzDecode starts from the streams that package assets compares with their plain original.
func FuzzDecode(f *testing.F) {
	names, _ := filepath.Glob("../../testdata/compressed/meshopt-*.glb")
	for _, name := range names {
		file, err := os.ReadFile(name)
		if err != nil {
			f.Fatal(err)
		}
		var doc struct {
			BufferViews []struct {
				Extensions map[string]struct {
					ByteOffset, ByteLength, Count, ByteStride int
					Mode, Filter                              string
				}
			}
		}
		end := 20 + binary.LittleEndian.Uint32(file[12:])
		if err := json.Unmarshal(file[20:end], &doc); err != nil {
			f.Fatal(err)
		}
		for _, view := range doc.BufferViews {
			for _, v := range view.Extensions {
				f.Add(file[end+8:][v.ByteOffset:][:v.ByteLength], uint16(v.Count), uint16(v.ByteStride), uint8(slices.Index(modes, v.Mode)), uint8(slices.Index(filters, v.Filter)))
			}
		}
	}
	f.Fuzz(func(t *testing.T, data []byte, count, stride uint16, mode, filter uint8) {
		stride %= 300
		out := make([]byte, int(count)%4096*int(stride))
		if Decode(out, data, int(stride), modes[int(mode)%len(modes)], filters[int(filter)%len(filters)]) == nil && len(out) > MaxExpansion*len(data) {
			t.Fatalf("%d bytes decode to %d", len(data), len(out))
		}
	})
}
