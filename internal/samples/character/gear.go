package character

// outfit is what tells one variant from another.
type outfit struct {
	skin, hair                  paint
	tunic, trim, sleeve, accent paint
	trousers, leather, cuff     paint
	dress                       func(*figure)
}

var outfits = map[Variant]outfit{
	Hero: {
		skin: 0xf0bd94, hair: 0x6e3a1c, tunic: 0x2a7fb0, trim: 0xf0d48a, sleeve: 0xefe6d2, accent: 0xd8452f,
		trousers: 0x3b3a4e, leather: 0x6b4226, cuff: 0x976238,
		dress: func(f *figure) { f.hairstyle(); f.cape(); f.pauldron(left); f.sword() },
	},
	Guard: {
		skin: 0xd39a6e, hair: 0x2b2220, tunic: 0xb3302f, trim: 0xe8c05a, sleeve: 0x6d7683, accent: 0x59616d,
		trousers: 0x33323b, leather: 0x43302a, cuff: 0x7d8794,
		dress: func(f *figure) { f.helmet(); f.pauldron(left); f.pauldron(right); f.sword(); f.shield() },
	},
	Villager: {
		skin: 0xa9714b, hair: 0xe4ded2, tunic: 0x5f9a48, trim: 0xe9dfbf, sleeve: 0xe9dfbf, accent: 0xe39b36,
		trousers: 0x6a5440, leather: 0x553a26, cuff: 0x7c5836,
		dress: func(f *figure) { f.backHair(); f.strawHat(); f.beard() },
	},
	Raider: {
		skin: 0xe3b596, hair: 0x231f28, tunic: 0x3c3a4a, trim: 0x8a5cc2, sleeve: 0x2b2a35, accent: 0x5b3a8c,
		trousers: 0x26252e, leather: 0x3e2c24, cuff: 0x5d4436,
		dress: func(f *figure) { f.hood(); f.cape(); f.sword() },
	},
}

func (f *figure) backHair() {
	f.cloth.loft(roundedUp, upward,
		ring{vec{0, 1.46, 0.095}, 0.150, 0.090, on(head), f.hair},
		ring{vec{0, 1.56, 0.080}, 0.192, 0.118, on(head), f.hair},
		ring{vec{0, 1.69, 0.040}, 0.198, 0.160, on(head), f.hair})
	for _, s := range []side{left, right} {
		f.cloth.box(vec{s.x * 0.188, 1.555, -0.045}, vec{0.016, 0.034, 0.022}, on(head), f.skin)
	}
}

func (f *figure) hairstyle() {
	f.backHair()
	f.cloth.loft(roundedUp, upward,
		ring{vec{0, 1.665, 0}, 0.196, 0.198, on(head), f.hair},
		ring{vec{0, 1.745, -0.005}, 0.192, 0.200, on(head), f.hair},
		ring{vec{0.01, Height, -0.005}, 0.125, 0.135, on(head), f.hair})
	for i, x := range []float32{-0.105, -0.02, 0.085} {
		f.cloth.loft(diamond, upward,
			ring{vec{x - 0.035, 1.63 + 0.012*float32(i), -0.208}, 0, 0, on(head), f.hair},
			ring{vec{x, 1.725, -0.195}, 0.075, 0.045, on(head), f.hair},
			ring{vec{x + 0.015, 1.785, -0.140}, 0.030, 0.020, on(head), f.hair})
	}
}

func (f *figure) helmet() {
	f.metal.loft(roundedUp, upward,
		ring{vec{0, 1.44, 0.065}, 0.212, 0.150, on(head), darkSteel},
		ring{vec{0, 1.66, 0.045}, 0.194, 0.152, on(head), darkSteel})
	f.metal.loft(octagon, upward,
		ring{vec{0, 1.645, -0.005}, 0.218, 0.212, on(head), brass},
		ring{vec{0, 1.680, -0.005}, 0.214, 0.208, on(head), steel},
		ring{vec{0, 1.745, -0.005}, 0.180, 0.176, on(head), steel},
		ring{vec{0, Height, -0.005}, 0.085, 0.085, on(head), steel})
	f.metal.box(vec{0, 1.60, -0.208}, vec{0.014, 0.052, 0.008}, on(head), brass)
	f.cloth.loft(diamond, forward,
		ring{vec{0, 1.66, 0.30}, 0, 0, on(head), f.tunic},
		ring{vec{0, 1.79, 0.17}, 0.040, 0.070, on(head), f.tunic},
		ring{vec{0, 1.83, 0}, 0.040, 0.065, on(head), f.tunic},
		ring{vec{0, 1.79, -0.11}, 0.015, 0.025, on(head), f.tunic})
}

func (f *figure) strawHat() {
	const straw paint = 0xe0bf68
	f.cloth.loft(octagon, upward,
		ring{vec{0, 1.670, 0}, 0.325, 0.325, on(head), straw},
		ring{vec{0, 1.705, 0}, 0.205, 0.205, on(head), f.accent},
		ring{vec{0, 1.740, 0}, 0.192, 0.192, on(head), straw},
		ring{vec{0, Height, 0}, 0.140, 0.140, on(head), straw})
}

func (f *figure) beard() {
	f.cloth.loft(hexagon, upward,
		ring{vec{0, 1.33, -0.185}, 0.025, 0.015, on(head), f.hair},
		ring{vec{0, 1.42, -0.135}, 0.135, 0.075, on(head), f.hair},
		ring{vec{0, 1.505, -0.095}, 0.195, 0.100, on(head), f.hair})
}

func (f *figure) hood() {
	f.cloth.loft(roundedUp, upward,
		ring{vec{0, 1.40, 0.050}, 0.175, 0.150, on(head), f.accent},
		ring{vec{0, 1.53, 0.050}, 0.222, 0.185, on(head), f.accent},
		ring{vec{0, 1.66, 0.050}, 0.212, 0.195, on(head), f.accent})
	f.cloth.loft(roundedUp, upward,
		ring{vec{0, 1.650, 0.008}, 0.218, 0.240, on(head), f.accent},
		ring{vec{0, 1.745, 0.025}, 0.182, 0.212, on(head), f.accent},
		ring{vec{0, Height, 0.130}, 0.055, 0.100, on(head), f.accent})
	f.cloth.loft(roundedUp, upward,
		ring{vec{0, 1.40, -0.045}, 0.120, 0.130, on(head), f.sleeve},
		ring{vec{0, 1.46, -0.030}, 0.180, 0.172, on(head), f.sleeve},
		ring{vec{0, 1.535, -0.030}, 0.186, 0.182, on(head), f.sleeve})
}

func (f *figure) cape() {
	f.cloth.loft(hexagon, upward,
		ring{vec{0, 0.62, 0.255}, 0.275, 0.022, on(capeHem), f.trim},
		ring{vec{0, 0.66, 0.251}, 0.270, 0.024, on(capeHem), f.accent},
		ring{vec{0, 1.00, 0.210}, 0.235, 0.028, between(capeTop, capeHem, 0.5), f.accent},
		ring{vec{0, 1.27, 0.168}, 0.205, 0.028, on(capeTop), f.accent},
		ring{vec{0, 1.38, 0.120}, 0.150, 0.028, on(chest), f.accent})
}

func (f *figure) pauldron(s side) {
	bind := between(s.upperArm, chest, 0.25)
	f.metal.loft(hexagon, upward,
		ring{vec{s.x * 0.290, 1.245, 0}, 0.108, 0.108, bind, brass},
		ring{vec{s.x * 0.286, 1.270, 0}, 0.110, 0.110, bind, steel},
		ring{vec{s.x * 0.268, 1.345, 0}, 0.100, 0.098, bind, steel},
		ring{vec{s.x * 0.245, 1.390, 0}, 0.050, 0.052, bind, steel})
}

func (f *figure) sword() {
	at := func(z float32) vec { return vec{0.322, 0.77, z} }
	f.cloth.box(at(0), vec{0.017, 0.019, 0.095}, on(handR), sole)
	f.metal.box(at(0.105), vec{0.026, 0.028, 0.020}, on(handR), brass)
	f.metal.box(at(-0.095), vec{0.024, 0.105, 0.017}, on(handR), brass)
	f.metal.loft(diamond, forward,
		ring{at(-0.11), 0.015, 0.044, on(handR), steel},
		ring{at(-0.60), 0.015, 0.054, on(handR), steel},
		ring{at(-0.72), 0, 0, on(handR), steel})
}

func (f *figure) shield() {
	at := func(x float32) vec { return vec{-x, 0.92, 0} }
	f.cloth.loft(octagon, leftward,
		ring{at(0.385), 0.235, 0.235, on(forearmL), wood},
		ring{at(0.415), 0.235, 0.235, on(forearmL), f.trim},
		ring{at(0.424), 0.195, 0.195, on(forearmL), f.tunic},
		ring{at(0.445), 0.070, 0.070, on(forearmL), f.tunic})
	f.metal.loft(octagon, leftward,
		ring{at(0.440), 0.075, 0.075, on(forearmL), steel},
		ring{at(0.485), 0.030, 0.030, on(forearmL), steel})
}
