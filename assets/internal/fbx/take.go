package fbx

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/asset/imported"
)

// subject is a property that can be animated.
type subject struct {
	owner    *object
	property string
}

// take is one animation: for each subject, what the layers do to it, from the lowest up.
type take struct {
	name       string
	start, end float64 // in ticks
	drivers    map[subject][]*driver
	subjects   []subject // in file order
	played     map[subject]bool
}

// driver is one layer's value for one subject. A part without a curve is fixed, and one that is NaN is not given.
type driver struct {
	*layer
	curves [3]*curve
	fixed  mgl64.Vec3
}

// layer says how its values join those of the layers below.
type layer struct {
	base                           bool
	additive, passesThrough        bool
	composesRotation, scalesScales bool
	weight                         float64 // per cent
	weightCurve                    *curve
}

func newTake(name string) *take {
	return &take{name: name, drivers: map[subject][]*driver{}, played: map[subject]bool{}}
}

func (r *reader) addDriver(t *take, s subject, d *driver) {
	r.Spend(1, 256)
	if t.drivers[s] == nil {
		t.subjects = append(t.subjects, s)
	}
	t.drivers[s] = append(t.drivers[s], d)
}

func (r *reader) readTakes() (takes []*take) {
	// The Takes section holds the whole of each animation before version 7, and later only its span.
	spans := map[string]*element{}
	section := r.root.child("Takes").children
	for i := range section {
		if e := &section[i]; e.name == "Take" {
			name := imported.Name(r.first(e).text)
			if spans[name] = e; r.version < 7000 {
				takes = append(takes, r.readOldTake(name, e))
			}
		}
	}
	for _, o := range r.objects {
		if o.name == "AnimationStack" {
			takes = append(takes, r.readStack(o))
		}
	}
	for _, t := range takes {
		if e := spans[t.name]; e != nil && !(t.start < t.end) {
			c := r.values(e.child("LocalTime"))
			t.start, t.end = c.next().real, c.next().real
		}
		t.fitSpan()
	}
	return takes
}

// fitSpan gives a take without a span that of its keys, and ends any take at its last key, unless a curve runs on.
func (t *take) fitSpan() {
	first, last, runsOn := math.Inf(1), math.Inf(-1), false
	for _, s := range t.subjects {
		t.eachCurve(s, func(c *curve) {
			first, last, runsOn = min(first, c.start()), max(last, c.end()), runsOn || c.runsOn()
		})
	}
	switch {
	case first > last:
		t.start, t.end = 0, 0
	case !(t.start < t.end && t.end-t.start <= math.MaxInt64):
		t.start, t.end = first, last
	case !runsOn:
		t.end = max(t.start, min(t.end, last))
	}
}

func (t *take) eachCurve(s subject, visit func(*curve)) {
	for _, d := range t.drivers[s] {
		for _, c := range [...]*curve{d.curves[0], d.curves[1], d.curves[2], d.weightCurve} {
			if c != nil {
				visit(c)
			}
		}
	}
}

func (r *reader) readStack(stack *object) *take {
	const additive, passesThrough = 0, 2 // the values of BlendMode
	t := newTake(stack.label)
	if t.start, t.end = stack.number("LocalStart", 0), stack.number("LocalStop", 0); !(t.start < t.end) {
		t.start, t.end = stack.number("ReferenceStart", 0), stack.number("ReferenceStop", 0)
	}
	layers := linked(stack.sources, "AnimationLayer", "")
	solo := slices.ContainsFunc(layers, func(o *object) bool { return o.number("Solo", 0) != 0 })
	for i, o := range layers {
		if o.number("Mute", 0) != 0 || solo && i > 0 && o.number("Solo", 0) == 0 {
			continue
		}
		mode := o.number("BlendMode", additive)
		l := &layer{
			base: i == 0, additive: mode == additive, passesThrough: mode == passesThrough, weight: o.number("Weight", 100),
			composesRotation: o.number("RotationAccumulationMode", 0) == 0, scalesScales: o.number("ScaleAccumulationMode", 0) == 0,
		}
		r.Spend(len(o.sources), 16)
		for _, source := range o.sources {
			switch {
			case source.name != "AnimationCurveNode":
			case source.property == "Weight":
				l.weightCurve = r.readDriver(l, source.object).curves[0]
			default:
				d := r.readDriver(l, source.object)
				for _, target := range source.targets {
					if target.property != "" && target.name != "AnimationLayer" {
						r.addDriver(t, subject{target.object, target.property}, d)
					}
				}
			}
		}
	}
	return t
}

func newDriver(l *layer) *driver { return &driver{layer: l, fixed: ones.Mul(math.NaN())} }

// axisOf returns the part of a vector that a name such as "d|Y" means. A single number is part 0.
func axisOf(name string) int {
	return max(0, slices.Index([]string{"X", "Y", "Z"}, strings.TrimPrefix(name, "d|")))
}

func (r *reader) readDriver(l *layer, o *object) *driver {
	r.Spend(1+len(o.own)+len(o.sources)+len(o.targets), 64)
	d := newDriver(l)
	for axis, name := range [...]string{"d|X", "d|Y", "d|Z"} {
		if p, found := o.own[name]; found {
			d.fixed[axis] = p.numbers[0]
		}
	}
	for _, target := range o.targets {
		if p, found := o.own["d|"+target.property]; found {
			d.fixed[0] = p.numbers[0]
		}
	}
	for _, source := range o.sources {
		if source.name == "AnimationCurve" {
			axis := axisOf(source.property)
			d.curves[axis] = cmp.Or(d.curves[axis], r.curve(source.object))
		}
	}
	return d
}

// readOldTake reads a take of version 6, which lists objects by name, each with a tree of channels.
func (r *reader) readOldTake(name string, e *element) *take {
	t, l := newTake(name), &layer{base: true}
	add := func(owner *object, property string, channel *element) {
		d := newDriver(l)
		parts := []element{*channel}
		if channel.child("Channel") != absent {
			parts = channel.children
		}
		for i := range parts {
			if part := &parts[i]; part.name == "Channel" {
				axis := axisOf(r.first(part).text)
				if v := r.first(part.child("Default")); v.isNumber() {
					d.fixed[axis] = v.real
				}
				d.curves[axis] = r.channelCurve(part)
			}
		}
		r.addDriver(t, subject{owner, property}, d)
	}
	for _, animated := range e.children {
		owner := r.byID[r.id(r.first(&animated))]
		if owner == nil || owner == r.top {
			continue
		}
		for i := range animated.children {
			channel := &animated.children[i]
			switch property := r.first(channel).text; {
			case channel.name != "Channel":
			case property != "Transform":
				add(owner, strings.TrimSuffix(property, " (Shape)"), channel)
			default:
				for k := range channel.children {
					if part := slices.Index([]string{"T", "R", "S"}, r.first(&channel.children[k]).text); part >= 0 {
						add(owner, channelNames[part], &channel.children[k])
					}
				}
			}
		}
	}
	return t
}

// evaluate stacks the drivers' values at a time on a subject's value at rest. The kind is one of a transform's channels.
func evaluate(drivers []*driver, kind int, order rotationOrder, value mgl64.Vec3, time float64) mgl64.Vec3 {
	for _, d := range drivers {
		own := value
		if d.additive && !d.base {
			if own = (mgl64.Vec3{}); kind == scaling && d.scalesScales {
				own = ones
			}
		}
		for axis, c := range d.curves {
			if c != nil {
				own[axis] = c.at(time)
			} else if !math.IsNaN(d.fixed[axis]) {
				own[axis] = d.fixed[axis]
			}
		}
		if d.base || !d.additive && !d.passesThrough {
			value = own
		} else {
			value = d.blend(kind, order, value, own, time)
		}
	}
	return value
}

func (l *layer) blend(kind int, order rotationOrder, below, own mgl64.Vec3, time float64) mgl64.Vec3 {
	weight := l.weight
	if l.weightCurve != nil {
		weight = l.weightCurve.at(time)
	}
	weight = mgl64.Clamp(weight/100, 0, 1)
	kept := 1 - weight // of the layers below
	if l.additive {
		kept = 1
	}
	switch {
	case weight == 0:
		return below
	case kept == 0:
		return own
	case kind == rotation && l.composesRotation && l.additive:
		return order.euler(order.quat(below).Mul(geom.Slerp(mgl64.QuatIdent(), order.quat(own), weight)))
	case kind == rotation && l.composesRotation:
		// Maya fades between the angles as if their order were XYZ, whatever the node's is.
		return orderXYZ.euler(geom.Slerp(orderXYZ.quat(below), orderXYZ.quat(own), weight))
	case kind == scaling && l.scalesScales:
		return times(power(below, kept), power(own, weight))
	}
	return below.Mul(kept).Add(own.Mul(weight))
}

// power keeps the signs.
func power(v mgl64.Vec3, exponent float64) mgl64.Vec3 {
	for i, x := range v {
		v[i] = math.Copysign(math.Pow(math.Abs(x), exponent), x)
	}
	return v
}

// scalesUnevenly reports whether a take ever gives a node a scale that differs between the axes.
func (r *reader) scalesUnevenly(t *take, n *node) bool {
	s := subject{n.object, channelNames[scaling]}
	if r.Spend(1, 8); t.drivers[s] == nil {
		return false
	}
	return slices.ContainsFunc(r.moments(t, []subject{s}), func(m moment) bool {
		r.Spend(len(t.drivers[s]), evaluationCost)
		return !isUniform(evaluate(t.drivers[s], scaling, n.order, n.rest[scaling], m.time))
	})
}
