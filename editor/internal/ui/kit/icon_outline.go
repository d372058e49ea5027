package kit

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

const strokeRadius = 0.62

type point struct{ x, y float64 }

// outline turns an icon's shapes into polygons that are filled by the non-zero rule.
func outline(shapes string) [][]point {
	var contours [][]point
	for shape := range strings.SplitSeq(shapes, ";") {
		words := strings.Fields(shape)
		if len(words) == 0 {
			continue
		}
		n := make([]float64, len(words)-1)
		for i, word := range words[1:] {
			var err error
			if n[i], err = strconv.ParseFloat(word, 64); err != nil {
				panic("kit: bad number in icon shape " + shape)
			}
		}
		switch words[0] {
		case "L":
			contours = append(contours, stroke(pairs(n))...)
		case "P":
			contours = append(contours, stroke(pairs(append(n, n[0], n[1])))...)
		case "F":
			contours = append(contours, clockwise(pairs(n)))
			contours = append(contours, stroke(pairs(append(n, n[0], n[1])))...)
		case "R":
			contours = append(contours, stroke(pairs([]float64{n[0], n[1], n[2], n[1], n[2], n[3], n[0], n[3], n[0], n[1]}))...)
		case "C":
			contours = append(contours, band(point{n[0], n[1]}, n[2], n[2], 0, 360))
		case "D":
			contours = append(contours, arc(point{n[0], n[1]}, n[2], n[2], 0, 360))
		case "E":
			contours = append(contours, band(point{n[0], n[1]}, n[2], n[3], n[4], n[5]))
		default:
			panic("kit: unknown icon shape " + shape)
		}
	}
	return contours
}

func pairs(numbers []float64) []point {
	points := make([]point, len(numbers)/2)
	for i := range points {
		points[i] = point{numbers[2*i], numbers[2*i+1]}
	}
	return points
}

func arc(center point, rx, ry, from, to float64) []point {
	steps := int(math.Ceil(math.Abs(to-from) / 15))
	points := make([]point, steps+1)
	for i := range points {
		sin, cos := math.Sincos((from + (to-from)*float64(i)/float64(steps)) * math.Pi / 180)
		points[i] = point{center.x + rx*cos, center.y + ry*sin}
	}
	return points
}

// band is a stroked arc as one polygon: overlapping pieces would make its edge look heavier.
func band(center point, rx, ry, from, to float64) []point {
	return append(arc(center, rx+strokeRadius, ry+strokeRadius, from, to),
		arc(center, rx-strokeRadius, ry-strokeRadius, to, from)...)
}

// stroke covers each segment with a round-ended bar.
func stroke(line []point) [][]point {
	var bars [][]point
	for i, b := range line[1:] {
		a := line[i]
		heading := math.Atan2(b.y-a.y, b.x-a.x) * 180 / math.Pi
		bars = append(bars, append(arc(b, strokeRadius, strokeRadius, heading-90, heading+90),
			arc(a, strokeRadius, strokeRadius, heading+90, heading+270)...))
	}
	return bars
}

func clockwise(polygon []point) []point {
	area := 0.0
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		area += a.x*b.y - b.x*a.y
	}
	if area < 0 {
		slices.Reverse(polygon)
	}
	return polygon
}
