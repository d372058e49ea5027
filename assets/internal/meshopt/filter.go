package meshopt

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
)

func unfilter(data []byte, stride int, filter string) error {
	var decode func(in [4]int, size int) [4]float64
	switch filter {
	case "", "NONE":
		return nil
	case "EXPONENTIAL":
		for ; len(data) > 0; data = data[4:] {
			v := int32(binary.LittleEndian.Uint32(data))
			binary.LittleEndian.PutUint32(data, math.Float32bits(float32(math.Ldexp(float64(v<<8>>8), int(v>>24)))))
		}
		return nil
	case "OCTAHEDRAL":
		decode = octahedral
	case "QUATERNION":
		decode = quaternion
	case "COLOR":
		decode = color
	default:
		return fmt.Errorf("the filter %.20q is unknown", filter)
	}
	if stride != 8 && (stride != 4 || filter == "QUATERNION") {
		return fmt.Errorf("the filter %s does not fit a stride of %d bytes", filter, stride)
	}
	for ; len(data) > 0; data = data[stride:] {
		var in [4]int
		for c := range in {
			if in[c] = int(int8(data[c])); stride == 8 {
				in[c] = int(int16(binary.LittleEndian.Uint16(data[2*c:])))
			}
		}
		for c, v := range decode(in, 2*stride) {
			if rounded := int32(math.Round(v)); stride == 8 {
				binary.LittleEndian.PutUint16(data[2*c:], uint16(rounded))
			} else {
				data[c] = byte(rounded)
			}
		}
	}
	return nil
}

// Each filter takes four signed components of size bits.

func octahedral(in [4]int, size int) [4]float64 {
	x, y := float64(in[0]), float64(in[1])
	z := float64(in[2]) - math.Abs(x) - math.Abs(y)
	if z < 0 {
		x, y = x-math.Copysign(z, x), y-math.Copysign(z, y)
	}
	scale := float64(int(1)<<(size-1)-1) / max(math.Sqrt(x*x+y*y+z*z), 1e-9)
	return [4]float64{x * scale, y * scale, z * scale, float64(in[3])}
}

func quaternion(in [4]int, _ int) (out [4]float64) {
	largest, scale, rest := in[3]&3, 1/(float64(in[3]|3)*math.Sqrt2), 1.0
	for c := range 3 {
		v := float64(in[c]) * scale
		out[(largest+1+c)%4], rest = v*math.MaxInt16, rest-v*v
	}
	out[largest] = math.Sqrt(max(rest, 0)) * math.MaxInt16
	return out
}

func color(in [4]int, size int) [4]float64 {
	whole := 1<<size - 1
	luma, orange, green, marked := in[0]&whole, in[1], in[2], in[3]&whole
	one := max(1<<bits.Len(uint(marked))-1, 1)
	alpha := marked & (one >> 1)
	scale := float64(whole) / float64(one)
	return [4]float64{
		float64(luma+orange-green) * scale, float64(luma+green) * scale,
		float64(luma-orange-green) * scale, float64(alpha<<1|alpha&1) * scale,
	}
}
