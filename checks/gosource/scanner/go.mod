module cgo-tidy/scanner

go 1.19
