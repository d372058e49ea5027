// Package bvh parses Biovision Hierarchy files, the plain-text format of motion capture.
package bvh

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// The limits of a file.
const (
	MaxJoints = 10_000
	MaxValues = 100_000_000 // frames times channels
)

// Channel is one of a joint's numbers in each frame.
type Channel uint8

// The channels. Rotations are in degrees, and apply in the order that the joint lists them.
const (
	XPosition Channel = iota
	YPosition
	ZPosition
	XRotation
	YRotation
	ZRotation
	XScale
	YScale
	ZScale
)

var channelNames = strings.Fields("xposition yposition zposition xrotation yrotation zrotation xscale yscale zscale")

// Joint is a bone, or the end of one.
type Joint struct {
	Name     string
	Parent   int // -1 for a root
	Offset   [3]float32
	Channels []Channel
	First    int // the place of its first channel in a frame
}

// File is a skeleton with one take.
type File struct {
	Joints    []Joint // a parent precedes its children
	FrameTime float64
	Frames    int
	Width     int       // the channels in a frame
	Values    []float32 // frame after frame
	Warnings  []string
}

type parser struct {
	File
	rest []byte
	line int
}

// Parse reads a file in UTF-8. An error names the line.
func Parse(data []byte) (*File, error) {
	p := &parser{rest: data, line: 1}
	err := p.hierarchy()
	if err == nil {
		err = p.motion()
	}
	if err != nil {
		return nil, fmt.Errorf("line %d: %w", p.line, err)
	}
	return &p.File, nil
}

func (p *parser) skipSpace() {
	for ; len(p.rest) > 0 && p.rest[0] <= ' '; p.rest = p.rest[1:] {
		if p.rest[0] == '\n' || p.rest[0] == '\r' && !bytes.HasPrefix(p.rest, []byte("\r\n")) {
			p.line++
		}
	}
}

// word returns the next run of characters. A brace or a colon is one by itself.
func (p *parser) word() []byte {
	p.skipSpace()
	end := 0
	for end < len(p.rest) && p.rest[end] > ' ' && p.rest[end] != '{' && p.rest[end] != '}' && p.rest[end] != ':' {
		end++
	}
	end = max(end, min(1, len(p.rest)))
	word := p.rest[:end]
	p.rest = p.rest[end:]
	return word
}

func describe(word []byte) string {
	if len(word) == 0 {
		return "the end of the file"
	}
	return strconv.Quote(string(word[:min(len(word), 40)]))
}

func (p *parser) expect(words ...string) error {
	for _, want := range words {
		if word := p.word(); !bytes.EqualFold(word, []byte(want)) {
			return fmt.Errorf("expected %s, found %s", strings.Join(words, " "), describe(word))
		}
	}
	return nil
}

func (p *parser) number() (float64, error) {
	word := p.word()
	value, err := strconv.ParseFloat(string(word), 64)
	if err != nil || !(math.Abs(value) <= math.MaxFloat32) {
		return 0, fmt.Errorf("expected a number, found %s", describe(word))
	}
	return value, nil
}

func (p *parser) count(noun string, most int) (int, error) {
	word := p.word()
	count, err := strconv.Atoi(string(word))
	if err != nil || count < 0 {
		return 0, fmt.Errorf("expected the number of %s, found %s", noun, describe(word))
	}
	if count > most {
		return 0, fmt.Errorf("it has %d %s; the limit is %d", count, noun, most)
	}
	return count, nil
}

// name reads up to the end of the line or a brace, since names hold spaces and colons.
func (p *parser) name() string {
	end := bytes.IndexAny(p.rest, "\r\n{")
	if end < 0 {
		end = len(p.rest)
	}
	name := strings.TrimSpace(string(p.rest[:end]))
	p.rest = p.rest[end:]
	return name
}

func (p *parser) hierarchy() error {
	if err := p.expect("HIERARCHY"); err != nil {
		return err
	}
	for open := -1; ; {
		var err error
		switch word := p.word(); {
		case open < 0 && len(p.Joints) > 0 && (len(word) == 0 || bytes.EqualFold(word, []byte("MOTION"))):
			return nil
		case open < 0 && bytes.EqualFold(word, []byte("ROOT")), open >= 0 && bytes.EqualFold(word, []byte("JOINT")):
			open, err = len(p.Joints), p.joint(p.name(), open)
		case open < 0:
			err = fmt.Errorf("expected ROOT or, after one, MOTION; found %s", describe(word))
		case bytes.EqualFold(word, []byte("End")):
			p.name()
			open, err = len(p.Joints), p.joint(p.Joints[open].Name+"_End", open)
		case bytes.EqualFold(word, []byte("OFFSET")):
			err = p.offset(&p.Joints[open])
		case bytes.EqualFold(word, []byte("CHANNELS")) && p.Joints[open].Channels == nil:
			err = p.channels(&p.Joints[open])
		case string(word) == "}":
			open = p.Joints[open].Parent
		default:
			err = fmt.Errorf("in the joint %q: expected OFFSET, CHANNELS, JOINT, End Site or }, found %s", p.Joints[open].Name, describe(word))
		}
		if err != nil {
			return err
		}
	}
}

func (p *parser) joint(name string, parent int) error {
	const longestName = 1000
	if len(p.Joints) == MaxJoints {
		return fmt.Errorf("it has more than the limit of %d joints", MaxJoints)
	}
	if len(name) > longestName {
		return fmt.Errorf("a joint's name is longer than the limit of %d bytes", longestName)
	}
	p.Joints = append(p.Joints, Joint{Name: name, Parent: parent})
	return p.expect("{")
}

func (p *parser) offset(joint *Joint) error {
	for axis := range joint.Offset {
		value, err := p.number()
		if err != nil {
			return err
		}
		joint.Offset[axis] = float32(value)
	}
	return nil
}

func (p *parser) channels(joint *Joint) error {
	count, err := p.count("channels", len(channelNames))
	if err != nil {
		return err
	}
	joint.Channels, joint.First, p.Width = make([]Channel, count), p.Width, p.Width+count
	for i := range joint.Channels {
		word := p.word()
		channel := slices.IndexFunc(channelNames, func(name string) bool { return bytes.EqualFold(word, []byte(name)) })
		if channel < 0 {
			return fmt.Errorf("expected a channel such as Xrotation, found %s", describe(word))
		}
		joint.Channels[i] = Channel(channel)
	}
	return nil
}

func (p *parser) motion() error {
	if p.skipSpace(); len(p.rest) == 0 {
		return nil // a skeleton alone
	}
	if err := p.expect("Frames", ":"); err != nil {
		return err
	}
	promised, err := p.count("frames", MaxValues/max(p.Width, 1))
	if err != nil {
		return err
	}
	if err := p.expect("Frame", "Time", ":"); err != nil {
		return err
	}
	if p.FrameTime, err = p.number(); err != nil {
		return err
	}
	if promised > 1 && !(p.FrameTime >= 1e-5 && p.FrameTime <= 3600) {
		return fmt.Errorf("the frame time, %g s, is not between 0.00001 and 3600", p.FrameTime)
	}
	// The file's size bounds the memory, whatever its header says.
	p.Values = make([]float32, 0, min(promised*p.Width, len(p.rest)/2+1))
	for p.skipSpace(); len(p.rest) > 0 && len(p.Values) < promised*p.Width; p.skipSpace() {
		value, err := p.number()
		if err != nil {
			return fmt.Errorf("frame %d: %w", len(p.Values)/p.Width+1, err)
		}
		p.Values = append(p.Values, float32(value))
	}
	if p.Width == 0 {
		return nil
	}
	if p.Frames = len(p.Values) / p.Width; p.Frames < promised {
		p.Warnings = append(p.Warnings, fmt.Sprintf("it ends after %d of its %d frames", p.Frames, promised))
	} else if len(p.rest) > 0 {
		p.Warnings = append(p.Warnings, fmt.Sprintf("line %d: what follows its %d frames is left out", p.line, promised))
	}
	return nil
}
