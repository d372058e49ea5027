package character

const (
	steel     paint = 0xc3ccd6
	darkSteel paint = 0x7d8794
	brass     paint = 0xe2b04a
	ink       paint = 0x1d1a24
	sole      paint = 0x33261f
	wood      paint = 0x7a5230

	eyeHeight = 1.575
	faceDepth = -0.175
)

// figure is the character's geometry, split by material.
type figure struct {
	outfit
	cloth, metal, eyes surface
}

func sculpt(o outfit) *figure {
	f := &figure{outfit: o}
	f.torso()
	f.head()
	for _, s := range []side{left, right} {
		f.leg(s)
		f.arm(s)
	}
	o.dress(f)
	return f
}

func (f *figure) torso() {
	f.cloth.loft(octagon, upward,
		ring{vec{0, 0.97, 0}, 0.180, 0.125, on(spine), f.tunic},
		ring{vec{0, 1.13, -0.005}, 0.215, 0.150, between(spine, chest, 0.7), f.tunic},
		ring{vec{0, 1.29, 0}, 0.235, 0.145, on(chest), f.tunic},
		ring{vec{0, 1.37, 0}, 0.150, 0.100, on(chest), f.tunic})
	f.cloth.loft(octagon, upward,
		ring{vec{0, 0.90, 0}, 0.198, 0.143, on(hips), f.leather},
		ring{vec{0, 0.98, 0}, 0.195, 0.140, between(hips, spine, 0.6), f.leather})
	f.metal.box(vec{0, 0.94, -0.146}, vec{0.042, 0.046, 0.012}, between(hips, spine, 0.3), brass)
	f.cloth.box(vec{0.15, 0.885, 0.125}, vec{0.052, 0.055, 0.035}, on(hips), f.leather)
	// The skirt is split, so that each half can follow its thigh.
	for _, s := range []side{left, right} {
		f.cloth.loft(roundedUp, upward,
			ring{vec{s.x * 0.122, 0.68, 0}, 0.118, 0.158, between(hips, s.thigh, 0.8), f.trim},
			ring{vec{s.x * 0.117, 0.72, 0}, 0.116, 0.154, between(hips, s.thigh, 0.7), f.tunic},
			ring{vec{s.x * 0.080, 0.91, 0}, 0.105, 0.128, on(hips), f.tunic})
	}
	f.cloth.loft(octagon, upward,
		ring{vec{0, 1.325, -0.015}, 0.150, 0.140, on(chest), f.accent},
		ring{vec{0, 1.375, 0}, 0.185, 0.160, on(chest), f.accent},
		ring{vec{0, 1.435, 0}, 0.130, 0.120, between(chest, head, 0.5), f.accent})
}

func (f *figure) head() {
	f.cloth.loft(roundedUp, upward,
		ring{vec{0, 1.41, -0.025}, 0.115, 0.115, on(head), f.skin},
		ring{vec{0, 1.47, -0.005}, 0.172, 0.170, on(head), f.skin},
		ring{vec{0, 1.70, -0.005}, 0.178, 0.170, on(head), f.skin})
	f.cloth.loft(square, forward,
		ring{vec{0, 1.535, faceDepth}, 0.022, 0.030, on(head), f.skin},
		ring{vec{0, 1.522, faceDepth - 0.032}, 0.016, 0.014, on(head), f.skin})
	f.cloth.decal(vec{0, 1.483, faceDepth - 0.002}, 0.030, 0.005, on(head), 0x7c3f35)
	for _, s := range []side{left, right} {
		f.eyes.decal(vec{s.x * 0.066, eyeHeight, faceDepth - 0.002}, 0.018, 0.030, on(head), ink)
		f.eyes.decal(vec{s.x*0.066 + 0.006, eyeHeight + 0.014, faceDepth - 0.004}, 0.006, 0.008, on(head), 0xffffff)
		f.cloth.box(vec{s.x * 0.068, 1.628, faceDepth - 0.003}, vec{0.034, 0.009, 0.006}, on(head), f.hair)
	}
}

func (f *figure) leg(s side) {
	x := s.x * legOffset
	f.cloth.loft(hexagon, upward,
		ring{vec{x, 0.30, 0}, 0.070, 0.066, on(s.shin), f.trousers},
		ring{vec{x, kneeHeight, -0.008}, 0.084, 0.080, between(s.thigh, s.shin, 0.5), f.trousers},
		ring{vec{x, 0.56, 0}, 0.092, 0.088, on(s.thigh), f.trousers},
		ring{vec{x, 0.78, 0}, 0.098, 0.096, on(s.thigh), f.trousers})
	f.cloth.loft(hexagon, upward,
		ring{vec{x, 0.09, 0.005}, 0.072, 0.068, between(s.shin, s.foot, 0.7), f.leather},
		ring{vec{x, 0.28, 0}, 0.084, 0.078, on(s.shin), f.cuff},
		ring{vec{x, 0.285, 0}, 0.098, 0.092, on(s.shin), f.cuff},
		ring{vec{x, 0.36, 0}, 0.106, 0.098, on(s.shin), f.cuff})
	f.cloth.loft(roundedUp, upward,
		ring{vec{x, 0, -0.05}, 0.080, 0.140, on(s.foot), sole},
		ring{vec{x, 0.03, -0.05}, 0.080, 0.140, on(s.foot), f.leather},
		ring{vec{x, 0.085, -0.042}, 0.074, 0.126, on(s.foot), f.leather},
		ring{vec{x, 0.135, 0}, 0.062, 0.074, on(s.foot), f.leather})
}

func (f *figure) arm(s side) {
	at := func(x, y float32) vec { return vec{s.x * x, y, 0} }
	f.cloth.loft(hexagon, upward,
		ring{at(0.312, 0.95), 0.054, 0.052, on(s.forearm), f.sleeve},
		ring{at(0.300, 1.06), 0.062, 0.060, between(s.upperArm, s.forearm, 0.5), f.sleeve},
		ring{at(0.287, 1.14), 0.064, 0.062, on(s.upperArm), f.trim},
		ring{at(0.287, 1.14), 0.080, 0.078, on(s.upperArm), f.tunic},
		ring{at(0.262, 1.30), 0.084, 0.086, on(s.upperArm), f.tunic},
		ring{at(0.235, 1.355), 0.050, 0.060, between(s.upperArm, chest, 0.4), f.tunic})
	f.cloth.loft(hexagon, upward,
		ring{at(0.320, 0.84), 0.054, 0.052, on(s.forearm), f.leather},
		ring{at(0.310, 0.985), 0.080, 0.076, on(s.forearm), f.leather})
	f.cloth.loft(hexagon, upward,
		ring{at(0.316, 0.715), 0.046, 0.052, on(s.hand), f.skin},
		ring{at(0.324, 0.765), 0.066, 0.070, on(s.hand), f.skin},
		ring{at(0.320, 0.85), 0.046, 0.046, on(s.hand), f.skin})
}
