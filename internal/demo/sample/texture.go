package sample

import (
	"image"
	"image/color"
	"math"

	"github.com/vnkit/vnkit/format/tga"
)

// plateLetters spell LIBRARY as strokes through points on a grid of 4 by 6.
var plateLetters = [][][]image.Point{
	{{{0, 0}, {0, 6}, {4, 6}}},
	{{{2, 0}, {2, 6}}, {{1, 0}, {3, 0}}, {{1, 6}, {3, 6}}},
	{{{0, 3}, {3, 3}, {4, 2}, {4, 1}, {3, 0}, {0, 0}, {0, 6}, {3, 6}, {4, 5}, {4, 4}, {3, 3}}},
	plateR,
	{{{0, 6}, {0, 2}, {2, 0}, {4, 2}, {4, 6}}, {{0, 4}, {4, 4}}},
	plateR,
	{{{0, 0}, {0, 1}, {2, 3}, {4, 1}, {4, 0}}, {{2, 3}, {2, 6}}},
}

var plateR = [][]image.Point{{{0, 6}, {0, 0}, {3, 0}, {4, 1}, {4, 2}, {3, 3}, {0, 3}}, {{2, 3}, {4, 5}, {4, 6}}}

// Texture returns a room's name plate: a palette TGA with soft, clear corners.
func Texture() []byte {
	plate := image.NewNRGBA(image.Rect(0, 0, 256, 64))
	for y := range 64 {
		for x := range 256 {
			plate.SetNRGBA(x, y, platePixel(float64(x)+0.5, float64(y)+0.5))
		}
	}
	return must(must(tga.New(plate)).MarshalBinary())
}

func platePixel(x, y float64) color.NRGBA {
	// Few levels of each blend keep the picture within one palette.
	cover := func(distance float64) float64 { return math.Round(min(max(0.5-distance, 0), 1)*7) / 7 }
	edge := math.Hypot(max(math.Abs(x-128)-110, 0), max(math.Abs(y-32)-14, 0)) - 16
	brass := max(cover(-edge-3), cover(letterDistance(x, y)-1.8), cover(math.Hypot(math.Abs(x-128)-108, y-32)-3))
	shade := math.Floor(y/4) / 15
	mix := func(top, bottom, metal float64) uint8 {
		return uint8((top+(bottom-top)*shade)*(1-brass) + metal*brass)
	}

	if cover(edge) == 0 {
		shade, brass = 0, 1
	}
	return color.NRGBA{mix(44, 14, 232), mix(62, 20, 190), mix(112, 48, 98), uint8(255 * cover(edge))}
}

func letterDistance(x, y float64) float64 {
	const left, top, advance, unit = 42, 20, 26, 4
	nearest := math.Inf(1)
	for i, letter := range plateLetters {
		u, v := (x-left-float64(i*advance))/unit, (y-top)/unit
		for _, stroke := range letter {
			for k, from := range stroke[:len(stroke)-1] {
				step := stroke[k+1].Sub(from)
				px, py, dx, dy := u-float64(from.X), v-float64(from.Y), float64(step.X), float64(step.Y)
				along := min(max((px*dx+py*dy)/(dx*dx+dy*dy), 0), 1)
				nearest = min(nearest, unit*math.Hypot(px-along*dx, py-along*dy))
			}
		}
	}
	return nearest
}
