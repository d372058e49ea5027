package assimp

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"path"
	"regexp"
	"strconv"
	"strings"
)

// precheck refuses what Assimp would explain badly, or would accept in part.
func precheck(ext string, data []byte) error {
	switch ext {
	case ".fbx":
		return checkFBX(data)
	case ".stl":
		return checkSTL(data)
	case ".ply":
		return checkPLY(data)
	}
	return nil
}

var asciiFBXVersion = regexp.MustCompile(`FBXVersion:\s*(\d{1,5})`)

func checkFBX(data []byte) error {
	const magic, versionAt, oldest = "Kaydara FBX Binary", 23, 7100
	version := 0
	if bytes.HasPrefix(data, []byte(magic)) {
		if len(data) < versionAt+4 {
			return errors.New("the file is truncated within its header")
		}
		version = int(binary.LittleEndian.Uint32(data[versionAt:]))
	} else if found := asciiFBXVersion.FindSubmatch(data[:min(len(data), 1<<16)]); found != nil {
		version, _ = strconv.Atoi(string(found[1]))
	} else {
		return errors.New("it is not an FBX file, or is truncated within its header")
	}
	if version < oldest {
		return fmt.Errorf("FBX version %d.%d is too old; export it again as FBX 2011 (7.1) or later, or as glTF", version/1000, version%1000/100)
	}
	return nil
}

func checkSTL(data []byte) error {
	const headerSize, facetSize = 84, 50
	if len(data) >= headerSize && int64(len(data)) == headerSize+facetSize*int64(binary.LittleEndian.Uint32(data[80:])) {
		return nil
	}
	if bytes.Contains(data[:min(len(data), 64)], []byte("solid")) && bytes.Contains(data, []byte("endsolid")) {
		return nil
	}
	return errors.New("the STL file is truncated or corrupt: its size does not fit its count of triangles")
}

var plyScalarSizes = map[string]int64{
	"char": 1, "uchar": 1, "int8": 1, "uint8": 1, "short": 2, "ushort": 2, "int16": 2, "uint16": 2,
	"int": 4, "uint": 4, "int32": 4, "uint32": 4, "float": 4, "float32": 4, "double": 8, "float64": 8,
}

// checkPLY compares the header's counts with the body, since Assimp makes up what is missing.
func checkPLY(data []byte) error {
	header, body, found := bytes.Cut(data, []byte("end_header"))
	if !found {
		return errors.New("it is not a PLY file, or is truncated within its header")
	}
	var elements, count, size int64
	isFace := false
	for line := range strings.Lines(string(header)) {
		switch words := strings.Fields(line); {
		case len(words) == 3 && words[0] == "element":
			n, err := strconv.ParseUint(words[2], 10, 31)
			if err != nil {
				return fmt.Errorf("the count of %s elements, %.20s, is out of range", words[1], words[2])
			}
			count, elements, isFace = int64(n), elements+int64(n), words[1] == "face"
		case len(words) == 3 && words[0] == "property":
			size += count * plyScalarSizes[words[1]]
		case len(words) == 5 && words[0] == "property":
			if size += count * plyScalarSizes[words[2]]; isFace && strings.HasPrefix(words[4], "vertex_ind") {
				size += count * 3 * plyScalarSizes[words[3]]
			}
		}
	}
	short := int64(len(body)) <= size
	if bytes.Contains(header, []byte("format ascii")) {
		short = int64(bytes.Count(bytes.TrimSpace(body), []byte("\n")))+1 < elements
	}
	if short {
		return fmt.Errorf("the PLY file is truncated: it holds less than the %d elements that its header counts", elements)
	}
	return nil
}

// withMaterialLibraries reads the libraries that an OBJ file names and joins them into one, which
// the file then names at its top. Assimp would take a list of names for one name with spaces.
func withMaterialLibraries(name string, obj file, read func(string) ([]byte, error)) (files []file, warnings []string) {
	const joined, maxLibraries = "model.mtl", 64
	text := append(make([]byte, 0, len(obj.Data)+32), "mtllib "+joined+"\n"...)
	materials := []byte("# joined\n")
	tried := map[string]bool{}
	add := func(name string) error {
		if tried[name] || len(tried) >= maxLibraries {
			return nil
		}
		tried[name] = true
		data, err := read(name)
		materials = append(append(materials, bytes.TrimPrefix(data, []byte("\ufeff"))...), '\n')
		return err
	}
	for line := range bytes.Lines(obj.Data) {
		rest, ok := bytes.CutPrefix(bytes.TrimLeft(line, " \t"), []byte("mtllib"))
		if !ok {
			text = append(text, line...)
			continue
		}
		for _, library := range strings.SplitAfter(strings.ReplaceAll(string(rest), `"`, ""), ".mtl ") {
			library = strings.TrimSpace(library)
			if err := add(library); err != nil && library != "" {
				// A model that was renamed together with its library still names the old one.
				if own := strings.TrimSuffix(name, path.Ext(name)) + ".mtl"; tried[own] || add(own) != nil {
					warnings = append(warnings, "material library "+err.Error())
				}
			}
		}
	}
	return []file{{obj.Name, append(text, '\n')}, {joined, materials}}, warnings
}
