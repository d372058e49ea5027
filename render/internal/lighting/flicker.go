package lighting

import "math"

// Flicker is the factor on a wavering light, after it has wavered so many times. It is
// smooth, lies within amount of 1 and averages 1. Lights of different seeds waver apart.
func Flicker(amount, wavers float64, seed uint64) float64 {
	if !(amount > 0) || !(math.Abs(wavers) < 1e15) {
		return 1
	}
	return 1 + min(amount, 1)*(0.35*noise(0.27*wavers, seed)+0.45*noise(wavers, seed+1)+0.2*noise(2.3*wavers, seed+2))
}

// noise goes from one random value between -1 and 1 to the next in each unit of t.
func noise(t float64, seed uint64) float64 {
	at := func(step float64) float64 {
		h := (uint64(int64(step)) + seed*0xd1342543de82ef95) * 0x9e3779b97f4a7c15
		h = (h ^ h>>32) * 0xbf58476d1ce4e5b9
		return float64(int64(h^h>>29)) / math.MaxInt64
	}
	step := math.Floor(t)
	f := t - step
	return at(step) + (at(step+1)-at(step))*f*f*(3-2*f)
}
