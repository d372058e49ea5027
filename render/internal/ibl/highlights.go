package ibl

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// solidAngle is that of each texel in a row.
func (p Panorama) solidAngle(row int) float64 {
	return (math.Cos(math.Pi*float64(row)/float64(p.Height)) - math.Cos(math.Pi*float64(row+1)/float64(p.Height))) * 2 * math.Pi / float64(p.Width)
}

// mean is of all channels over the sphere.
func (p Panorama) mean() float32 {
	total := 0.0
	for row := range p.Height {
		sum := 0.0
		for _, v := range p.RGB[3*row*p.Width:][:3*p.Width] {
			sum += float64(upTo(v, brightest))
		}
		total += sum * p.solidAngle(row)
	}
	return float32(total / (3 * 4 * math.Pi))
}

// addHighlights adds to a cube the energy of all that is beyond limit.
func (p Panorama) addHighlights(c cube, limit float32) {
	// A texel that is larger than the cube's is spread over those that it covers.
	parts := max(8*c.size/p.Width, 1)
	for i := range p.Width * p.Height {
		light := p.RGB[3*i:][:3]
		if !(light[0] > limit || light[1] > limit || light[2] > limit) {
			continue
		}
		share := float32(p.solidAngle(i/p.Width)) / float32(parts*parts)
		for part := range parts * parts {
			u := (float64(i%p.Width) + (float64(part%parts)+0.5)/float64(parts)) / float64(p.Width)
			v := (float64(i/p.Width) + (float64(part/parts)+0.5)/float64(parts)) / float64(p.Height)
			east, north := math.Sincos(2 * math.Pi * (u - 0.5))
			ring, up := math.Sincos(math.Pi * v)
			texel, solidAngle := c.texelAt(mgl32.Vec3{float32(ring * east), float32(up), float32(-ring * north)})
			for channel, value := range light {
				texel[channel] += upTo(value-limit, brightest) * share / solidAngle
			}
		}
	}
}

func (c cube) texelAt(d mgl32.Vec3) (rgb []float32, solidAngle float32) {
	face, s, t := faceOf(d)
	index := func(v float32) int { return min(int((v+1)*float32(c.size)/2), c.size-1) }
	length := mgl32.Vec3{s, t, 1}.Len()
	return c.rgb[3*((face*c.size+index(t))*c.size+index(s)):][:3], 4 / (float32(c.size*c.size) * length * length * length)
}
