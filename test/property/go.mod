module cgo-tidy/test/property

go 1.19
