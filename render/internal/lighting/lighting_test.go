package lighting

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/render/view"
)

var size = mgl64.Vec2{160, 90}

const aspect = 160.0 / 90

func randomVector(random *rand.Rand) mgl64.Vec3 {
	return mgl64.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}
}

func randomCamera(random *rand.Rand) view.Camera {
	c := view.DefaultCamera()
	c.Position, c.Rotation = randomVector(random).Mul(5), geom.EulerToQuat(randomVector(random).Mul(90))
	c.Orthographic = random.IntN(3) == 0
	return c
}

func TestClustersHoldEveryLampThatReachesAPoint(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var clusters Clusters
	listed, reached := 0, 0
	for range 20 {
		camera, lamps := randomCamera(random), make([]Lamp, 200)
		for i := range lamps {
			lamps[i] = Lamp{Position: randomVector(random).Mul(10), Range: 1 + 5*random.Float64(), Outer: 1.5 * random.Float64()}
			if i%2 == 0 {
				lamps[i].Axis = randomVector(random).Normalize()
			}
		}
		clusters.Build(lamps, camera, aspect)
		for range 500 {
			u, v := random.Float64(), random.Float64()
			point := camera.Ray(mgl64.Vec2{u * size[0], v * size[1]}, size).At(0.1 + 30*random.Float64())
			header := clusters.Words[(clusters.Slice(camera.Depth(point))*Rows+int(v*Rows))*Columns+int(u*Columns)]
			list := clusters.Words[header>>countBits:][:header&MaxLamps]
			listed += len(list)
			for i, lamp := range lamps {
				to := point.Sub(lamp.Position)
				if to.Len() < lamp.Range && (!lamp.IsSpot() || to.Normalize().Dot(lamp.Axis) > math.Cos(lamp.Outer)) {
					if reached++; !slices.Contains(list, uint32(i)) {
						t.Fatalf("%+v reaches %v but is not in its cluster", lamp, point)
					}
				}
			}
		}
	}
	if reached == 0 || listed > 5*reached {
		t.Errorf("clusters list %d lamps where %d reach", listed, reached)
	}
}

var level = geom.Box{Min: mgl64.Vec3{-500, -20, -500}, Max: mgl64.Vec3{500, 20, 500}}

func TestEachCascadeCoversItsPartOfTheView(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 200 {
		camera, scene := randomCamera(random), level
		if random.IntN(2) == 0 {
			scene = geom.Box{Min: mgl64.Vec3{-8, -8, -8}, Max: mgl64.Vec3{8, 8, 8}}
		}
		cascades := SunShadow{randomVector(random).Normalize(), 100, 1 + random.IntN(4), 1024}.Cascades(nil, camera, aspect, scene)
		for range 100 {
			point := camera.Ray(mgl64.Vec2{random.Float64() * size[0], random.Float64() * size[1]}, size).At(0.1 + 90*math.Pow(random.Float64(), 3))
			if !scene.Contains(point) {
				continue
			}
			i := slices.IndexFunc(cascades, func(c Cascade) bool { return camera.Depth(point) <= c.End })
			if i < 0 {
				t.Fatalf("no cascade reaches a depth of %v", camera.Depth(point))
			}
			if frustum := cascades[i].Frustum(); !frustum.Contains(point) {
				t.Fatalf("cascade %d misses %v, at %v", i, point, cascades[i].Clip(point))
			}
		}
	}
}

// A fixed point keeps its place within a texel, so shadows do not shimmer.
func TestCascadesMoveByWholeTexels(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	sun := SunShadow{mgl64.Vec3{1, -2, 3}.Normalize(), 100, 4, 1024}
	camera := view.DefaultCamera()
	first := sun.Cascades(nil, camera, aspect, level)
	for range 50 {
		camera.Position, camera.Rotation = randomVector(random), geom.EulerToQuat(mgl64.Vec3{-20, 360 * random.Float64(), 0})
		for i, c := range sun.Cascades(nil, camera, aspect, level) {
			shift := c.Clip(mgl64.Vec3{3, 1, 2}).Sub(first[i].Clip(mgl64.Vec3{3, 1, 2})).Mul(512)
			if c.Texel != first[i].Texel || math.Abs(math.Remainder(shift[0], 1))+math.Abs(math.Remainder(shift[1], 1)) > 1e-6 {
				t.Fatalf("cascade %d moved by %v texels of %v", i, shift, c.Texel)
			}
		}
	}
}

func TestCameraProjectionAgreesWithTheCamera(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for range 50 {
		camera := randomCamera(random)
		projection := CameraProjection(camera, aspect)
		clip := projection.Clip(camera.Ray(mgl64.Vec2{120, 22.5}, size).At(7))
		near := projection.Clip(camera.Position.Add(camera.Forward().Mul(camera.Near)))
		if got := (mgl64.Vec3{clip[0] / clip[3], clip[1] / clip[3], near[2] / near[3]}); got.Sub(mgl64.Vec3{0.5, -0.5, 1}).Len() > 1e-9 {
			t.Fatalf("x, y and the near plane's depth are %v", got)
		}
	}
}
