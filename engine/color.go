package engine

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Color is an sRGB colour with straight alpha.
type Color struct{ R, G, B, A uint8 }

// RGB returns the opaque colour 0xRRGGBB.
func RGB(hex uint32) Color { return Color{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255} }

// ParseColor reads #rgb, #rgba, #rrggbb or #rrggbbaa. The # may be left out.
func ParseColor(text string) (Color, error) {
	digits := strings.TrimPrefix(strings.TrimSpace(text), "#")
	if len(digits) == 3 || len(digits) == 4 {
		var doubled []byte
		for _, digit := range []byte(digits) {
			doubled = append(doubled, digit, digit)
		}
		digits = string(doubled)
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	packed, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 8 {
		return Color{}, fmt.Errorf("%q is not a colour; write it as \"#rrggbb\" or \"#rrggbbaa\"", text)
	}
	return Color{uint8(packed >> 24), uint8(packed >> 16), uint8(packed >> 8), uint8(packed)}, nil
}

// String returns #rrggbb, or #rrggbbaa when the colour is not opaque.
func (c Color) String() string {
	if c.A == 255 {
		return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	}
	return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A)
}

// Linear returns red, green and blue in linear light, and alpha, from 0 to 1.
func (c Color) Linear() [4]float32 {
	return [4]float32{linearOfSRGB[c.R], linearOfSRGB[c.G], linearOfSRGB[c.B], float32(c.A) / 255}
}

var linearOfSRGB = func() (table [256]float32) {
	for i := range table {
		encoded := float64(i) / 255
		if encoded <= 0.04045 {
			table[i] = float32(encoded / 12.92)
		} else {
			table[i] = float32(math.Pow((encoded+0.055)/1.055, 2.4))
		}
	}
	return table
}()
