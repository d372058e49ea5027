package props

func flagstone(b *builder, at vec, yaw, width, depth float32) {
	b.paint(matte, 0xc2b7a3, 0.2)
	b.at(at, vec{0, yaw + b.jitter(5), 0}, func() {
		b.loft(rectangle(vec{}, width, depth), rectangle(vec{0, 0.04 + b.jitter(0.012), 0}, width-0.07, depth-0.07))
	})
}

// paving is two metres of path, square.
func paving(b *builder) {
	for row := range 3 {
		for column := range 3 {
			at := vec{float32(column-1)*0.66 + float32(row%2)*0.2 - 0.1 + b.jitter(0.03), 0, float32(row-1) * 0.66}
			flagstone(b, at, 0, 0.58+b.jitter(0.03), 0.58+b.jitter(0.03))
		}
	}
}

func plaza(b *builder) {
	for course := range 3 {
		radius, count := 2.2+float32(course)*0.7, 18+course*5
		for i := range count {
			b.at(vec{}, vec{0, 360 * float32(i) / float32(count), 0}, func() { flagstone(b, vec{0, 0, radius}, 0, 0.68, 0.62) })
		}
	}
}

func pine(b *builder) {
	b.paint(matte, darkWood, 0)
	b.turned(6, 0.24, 0, 0.16, 1.2)
	for tier := range 4 {
		t := float32(tier)
		b.paint(matte, needles, 0.18)
		b.at(vec{0, 0.9 + t*0.85, 0}, vec{b.jitter(4), t * 25, b.jitter(4)}, func() { b.turned(7, 1.45-t*0.28, 0, 0, 1.7-t*0.1) })
	}
}

func oak(foliage uint32) func(*builder) {
	return func(b *builder) {
		b.paint(matte, darkWood, 0)
		b.turned(6, 0.36, 0, 0.22, 0.4, 0.17, 2.4)
		b.at(vec{0, 1.3, 0}, vec{0, 0, -42}, func() { b.turned(5, 0.12, 0, 0.07, 1.2) })
		for _, crown := range [][4]float32{{0, 3.1, 0, 1.35}, {1.05, 2.45, 0.2, 0.85}, {-0.85, 2.5, 0.5, 0.9}, {-0.1, 2.5, -0.9, 0.85}} {
			b.paint(matte, foliage, 0.2)
			b.lump(vec{crown[0], crown[1], crown[2]}, vec{1, 0.85, 1}.Mul(crown[3]))
		}
	}
}

func bush(b *builder) {
	b.paint(matte, 0x47823c, 0)
	b.lump(vec{0, 0.4, 0}, vec{0.65, 0.52, 0.65})
	b.lump(vec{0.5, 0.25, 0.2}, vec{0.42, 0.35, 0.42})
	b.paint(matte, 0xd9324b, 0)
	for i := range 8 {
		b.at(vec{0, 0.4, 0}, vec{30 + float32(i%3)*22, float32(i) * 47, 0}, func() { b.turned(4, 0, 0.52, 0.08, 0.6, 0, 0.69) })
	}
}

func rock(b *builder) {
	b.paint(matte, 0x8f8e8c, 0)
	b.lump(vec{0, 0.2, 0}, vec{0.7, 0.5, 0.55})
	b.lump(vec{0.7, 0.08, 0.3}, vec{0.3, 0.22, 0.3})
}

func flowers(b *builder) {
	for i := range 12 {
		b.at(vec{b.jitter(0.8), 0, b.jitter(0.8)}, vec{b.jitter(14), b.jitter(180), b.jitter(14)}, func() {
			b.paint(matte, 0x8fbf4d, 0.2)
			if b.turned(3, 0.06, 0, 0, 0.36); i%2 == 0 {
				b.paint(matte, []uint32{0xfff4e0, 0xffd24a, 0xf08ab0}[i/2%3], 0)
				b.turned(5, 0, 0.27, 0.09, 0.34)
			}
		})
	}
}
