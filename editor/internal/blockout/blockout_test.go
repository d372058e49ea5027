package blockout_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/editor/internal/blockout"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/editor/internal/tools/toolstest"
	"github.com/diorama-editor/diorama/internal/scene/block"
)

type vec = mgl64.Vec3

type harness struct{ *toolstest.Harness }

func start(t *testing.T, script string) harness {
	h := harness{toolstest.New(t, blockout.Install)}
	h.Run("option snap on; option move-step 0.5", script)
	h.Tick()
	return h
}

func (h harness) drag(from, to vec) { h.Drag(h.Pixel(from), h.Pixel(to), tools.Left) }

func (h harness) enter(text string) {
	h.In.Text, h.In.Enter = []rune(text), true
	h.Tick()
}

func (h harness) wantVolume(name string, want float64) {
	h.T.Helper()
	mesh, volume := block.Surface(h.Doc.World(), h.Entity(name)), 0.0
	for _, patch := range mesh.Patches {
		for _, t := range patch.Triangles {
			volume += mesh.Points[t[0]].Dot(mesh.Points[t[1]].Cross(mesh.Points[t[2]])) / 6
		}
	}
	if math.Abs(volume-want) > 1e-6 {
		h.T.Errorf("%s has the volume %v, want %v", name, volume, want)
	}
}

const room = "create block Room; set block.size [4, 3, 4]; hollow; select --none"

const roomVolume = 48 - 3.6*2.6*3.6

func TestAFootprintAndAHeightMakeOneStep(t *testing.T) {
	h := start(t, "tool block")
	h.WantSteps(1, func() {
		h.drag(vec{-1, 0, -1}, vec{2, 0, 1})
		h.MoveTo(h.Pixel(vec{2, 1.5, 1}))
		h.WantCaption("1.5 m")
		h.Click(h.In.Pointer)
	})
	h.Want("get block.size", "[3,1.5,2]")
	h.WantAt("Block", vec{0.5, 0, 0})

	h.drag(vec{0, 1.5, 0.5}, vec{1, 1.5, -0.5}) // on its top
	h.enter("0.25")
	h.Want("get transform.position", "[0.5,1.5,0]")
	h.Want("get block.size", "[1,0.25,1]")

	h.drag(vec{-0.5, 0.5, 1}, vec{1.5, 1, 1}) // on its front
	h.enter("2")
	h.Want("get transform.position", "[0.5,0.5,2]")
	h.Want("get block.size", "[2,0.5,2]")

	h.WantSteps(0, func() {
		h.drag(vec{3, 0, -3}, vec{4, 0, -1})
		h.In.Escape = true
		h.Tick()
	})
}

func TestStairsRiseTheWayThatTheyAreDragged(t *testing.T) {
	for _, to := range []vec{{3, 0, 1}, {-3, 0, 1}, {1, 0, 3}, {1, 0, -3}} {
		h := start(t, "tool block; option block-shape stairs")
		h.drag(vec{}, to)
		h.enter("2")
		h.Want("get block.size", "[1,2,3]")
		if rise := h.Doc.World().Matrix(h.Entity("Stairs")).Vector(vec{0, 0, -1}); rise.Dot(to) < 2.9 {
			t.Errorf("dragged to %v, they rise towards %v", to, rise)
		}
	}
}

func TestAnOutlineIsClickedAndItsCornersMove(t *testing.T) {
	h := start(t, "tool block; option block-shape prism")
	for _, p := range []vec{{0, 0, 0}, {2, 0, 2}, {2, 0, 0}, {0, 0, 2}} {
		h.Click(h.Pixel(p))
	}
	h.enter("")
	h.Want("status", `{"entities":0,"selected":0,"dirty":false,"mode":"edit"}`) // it crosses itself
	for range 3 {
		h.In.Text = []rune{'\b'}
		h.Tick()
	}
	for _, p := range []vec{{2, 0, 0}, {2, 0, 2}, {0, 0, 2}, {0, 0, 0}} {
		h.Click(h.Pixel(p))
	}
	h.enter("1")
	h.wantVolume("Prism", 4)
	h.WantSteps(1, func() { h.drag(vec{2, 1, 2}, vec{4, 1, 2}) })
	h.wantVolume("Prism", 6)
	h.WantAt("Prism", vec{2, 0, 1})
	h.drag(vec{4, 1, 2}, vec{0, 1, 2})
	h.wantVolume("Prism", 2)
	h.Refuse("set block.outline [[0,0],[1,1],[1,0],[0,1]]", "crosses itself")
	h.Refuse("set block.size [1,0,1]", "below the minimum")
}

func TestADoorStartsOnTheFloorAndGoesWithItsWall(t *testing.T) {
	h := start(t, room+"; tool cut")
	h.WantSteps(1, func() { h.drag(vec{-0.5, 0.05, 2}, vec{0.5, 2, 2}) })
	h.Want("get block.size", "[1,1.8,0.2]")
	h.WantAt("Cut", vec{0, 0.2, 1.9})
	h.wantVolume("Room", roomVolume-0.36)

	h.Run("tool face")
	h.WantSteps(1, func() { h.drag(vec{1.5, 1.5, 2}, vec{1.5, 1.5, 3}) })
	h.Want("select Room; get block.size", "[4,3,5]")
	h.WantAt("Room", vec{0, 0, 0.5})
	h.WantAt("Cut", vec{0, 0.2, 2.4})

	h.drag(vec{-0.5, 1, 2.9}, vec{-1, 1, 2.9}) // the door's jamb
	h.Want("select Cut; get block.size", "[1.5,1.8,0.2]")
}

func TestACutThroughAWallGrowsWithIt(t *testing.T) {
	h := start(t, "create block Wall; set block.size [4, 3, 0.2]; select --none; tool cut; option cut-shape cylinder")
	h.drag(vec{0, 1, 0.1}, vec{1, 2, 0.1})
	hole := 3 * math.Sin(math.Pi/12)
	h.wantVolume("Wall", (12-hole)*0.2)
	h.Run("select Wall; push back 0.8")
	h.wantVolume("Wall", 12-hole)
}

func TestAnExtrudedStoreyAndAStairwellThroughBothSlabs(t *testing.T) {
	h := start(t, room+"; tool face")
	h.In.Shift = true
	h.WantSteps(1, func() { h.drag(vec{1, 3, 1}, vec{1, 6, 1}) })
	h.In.Shift = false
	h.wantVolume("Room 2", roomVolume)
	h.WantAt("Room 2", vec{0, 3, 0})

	h.Run("select --none; tool cut; view 1.5 5.5 1.5 0 3.2 0")
	h.Tick()
	h.drag(vec{-1, 3.2, -1}, vec{0, 3.2, 0.5})
	h.wantVolume("Room", roomVolume-0.3)
	h.wantVolume("Room 2", roomVolume-0.3)
}

func TestBlockCommands(t *testing.T) {
	h := start(t, room)
	h.Write("brick.material.yaml", "diorama: 1\ncolor: \"#aa4422\"\n")
	h.Run("sync; select Room; face-material floor brick.material.yaml")
	h.Want("get block.faces.0.face", `"floor"`)
	h.Refuse("face-material roof brick.material.yaml", "its faces are")
	h.Refuse("hollow 2", "leave no room")
	h.Refuse("push top -3", "below the minimum")
	h.Run("create block Hole; move 0 -0.5 0; select Hole Room; carve")
	h.wantVolume("Room", roomVolume-0.2)
}

func TestAStairwellIsCutThroughBothSlabsAboveTheStairs(t *testing.T) {
	h := start(t, room+"; select Room; duplicate; set name Upper; move 0 3 0")
	h.Refuse("stairwell", "select stairs")
	h.Run("create block-stairs Up; set block.size [1, 3, 2.5]; move 0 0.2 0.5; rotate y 90")
	h.Want("stairwell", "2")
	h.wantVolume("Room", roomVolume-0.5)
	h.wantVolume("Upper", roomVolume-0.5)
	h.Run("select Up")
	h.Refuse("stairwell", "no block is in the way")
}
