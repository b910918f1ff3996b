package differential

import "encoding/binary"

// A target is a platform, as Go and Clang each name it.
type target struct {
	goos, goarch string
	triple       string
	wordSize     int
}

var (
	linuxAMD64   = target{"linux", "amd64", "x86_64-linux-gnu", 8}
	linuxARM64   = target{"linux", "arm64", "aarch64-linux-gnu", 8}
	linux386     = target{"linux", "386", "i686-linux-gnu", 4}
	linuxARM     = target{"linux", "arm", "armv7-linux-gnueabihf", 4}
	linuxRISCV64 = target{"linux", "riscv64", "riscv64-linux-gnu", 8}
	linuxS390X   = target{"linux", "s390x", "s390x-linux-gnu", 8}
	windowsAMD64 = target{"windows", "amd64", "x86_64-w64-mingw32", 8}
	windows386   = target{"windows", "386", "i686-w64-mingw32", 4}
	darwinARM64  = target{"darwin", "arm64", "arm64-apple-macos11", 8}

	allTargets = []target{
		linuxAMD64, linuxARM64, linux386, linuxARM, linuxRISCV64, linuxS390X,
		windowsAMD64, windows386, darwinARM64,
	}
)

func (t target) String() string { return t.goos + "/" + t.goarch }

func (t target) byteOrder() binary.ByteOrder {
	if t == linuxS390X {
		return binary.BigEndian
	}
	return binary.LittleEndian
}

func (t target) hasInt128() bool { return t.wordSize == 8 }

// cgoAcceptsLongDouble holds where long double is no wider than double.
func (t target) cgoAcceptsLongDouble() bool { return t == linuxARM || t == darwinARM64 }

func (t target) longBits() int {
	if t.goos == "windows" {
		return 32
	}
	return 8 * t.wordSize
}
