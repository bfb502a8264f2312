;; Rewrites one line of JSON in place, with a short stand-in for the text of each long string. See skeleton.ts.
;; It is WebAssembly for the sake of SIMD: most of a transcript is string text, which this passes 16 bytes at a time.
(module
  ;; Bytes 0 to 7 hold the mark of a stand-in, 8 to 11 the number that were written, and the line starts at 16.
  (memory (export "memory") 2)

  ;; Returns where the skeleton ends, or 0 when a string is cut or is not valid JSON. What lies between the strings is
  ;; left for the caller's parser to judge. The memory must go on for 32 bytes after the line.
  (func (export "skeletonise") (param $end i32) (param $longest i32) (result i32)
    (local $at i32) (local $close i32) (local $copied i32) (local $out i32)
    (local.set $at (local.tee $copied (local.tee $out (i32.const 16))))
    (i32.store (i32.const 8) (i32.const 0))
    ;; A control character stops the search in a string that is never closed.
    (i32.store8 (local.get $end) (i32.const 0))
    (block $done
      (loop $next
        (br_if $done (i32.ge_u (local.get $at) (local.get $end)))
        (i32.ne (i32.load8_u (local.get $at)) (i32.const 0x22))
        (local.set $at (i32.add (local.get $at) (i32.const 1)))
        (br_if $next)
        (local.set $close (call $closingQuote (local.get $at)))
        (if (i32.eqz (local.get $close)) (then (return (i32.const 0))))
        (if (i32.gt_u (i32.sub (local.get $close) (local.get $at)) (local.get $longest))
          (then
            (local.set $out (call $keep (local.get $out) (local.get $copied) (local.get $at)))
            (local.set $out (call $writeStandIn (local.get $out) (local.get $at) (local.get $close)))
            (local.set $copied (local.get $close))))
        (local.set $at (i32.add (local.get $close) (i32.const 1)))
        (br $next)))
    (call $keep (local.get $out) (local.get $copied) (local.get $end)))

  ;; The quote that ends the string whose text starts at $at, or 0 when the text is not valid.
  (func $closingQuote (param $at i32) (result i32)
    (local $bytes v128) (local $after v128) (local $stops i32) (local $byte i32)
    ;; Here $at is always at the start of a character, so a quote at it is not escaped.
    (loop $character
      (if (i32.eq (i32.load8_u (local.get $at)) (i32.const 0x22)) (then (return (local.get $at))))
      (loop $block
        (local.set $bytes (v128.load (local.get $at)))
        (local.set $after (v128.load offset=1 (local.get $at)))
        (local.set $stops (i8x16.bitmask (v128.or
          ;; A control character.
          (i8x16.eq (v128.and (local.get $bytes) (i8x16.splat (i32.const 0xe0))) (i8x16.splat (i32.const 0)))
          (v128.or
            ;; A quote with no backslash before it. `\\` is a stop of its own, so it cannot hide one.
            (v128.andnot
              (i8x16.eq (local.get $bytes) (i8x16.splat (i32.const 0x22)))
              (i8x16.eq (v128.load (i32.sub (local.get $at) (i32.const 1))) (i8x16.splat (i32.const 0x5c))))
            ;; A backslash that starts none of the common escapes: \" \n \r \t.
            (v128.andnot
              (i8x16.eq (local.get $bytes) (i8x16.splat (i32.const 0x5c)))
              (v128.or
                (v128.or
                  (i8x16.eq (local.get $after) (i8x16.splat (i32.const 0x22)))
                  (i8x16.eq (local.get $after) (i8x16.splat (i32.const 0x6e))))
                (v128.or
                  (i8x16.eq (local.get $after) (i8x16.splat (i32.const 0x72)))
                  (i8x16.eq (local.get $after) (i8x16.splat (i32.const 0x74))))))))))
        (if (i32.eqz (local.get $stops))
          (then
            (local.set $at (i32.add (local.get $at) (i32.const 16)))
            (br $block))))
      (local.set $at (i32.add (local.get $at) (i32.ctz (local.get $stops))))
      (local.set $byte (i32.load8_u (local.get $at)))
      (if (i32.eq (local.get $byte) (i32.const 0x22)) (then (return (local.get $at))))
      (if (i32.eq (local.get $byte) (i32.const 0x5c))
        (then (br_if $character (local.tee $at (call $afterRareEscape (local.get $at)))))))
    (i32.const 0))

  ;; Where \\ \/ \b \f or \uXXXX ends, or 0 when the backslash at $at starts none of them.
  (func $afterRareEscape (param $at i32) (result i32)
    (local $letter i32) (local $digits v128)
    (local.set $letter (i32.load8_u offset=1 (local.get $at)))
    (if (i32.or
          (i32.or (i32.eq (local.get $letter) (i32.const 0x5c)) (i32.eq (local.get $letter) (i32.const 0x2f)))
          (i32.or (i32.eq (local.get $letter) (i32.const 0x62)) (i32.eq (local.get $letter) (i32.const 0x66))))
      (then (return (i32.add (local.get $at) (i32.const 2)))))
    (if (i32.ne (local.get $letter) (i32.const 0x75)) (then (return (i32.const 0))))
    (local.set $digits (v128.load32_splat offset=2 (local.get $at)))
    (select
      (i32.add (local.get $at) (i32.const 6))
      (i32.const 0)
      (i8x16.all_true (v128.or
        ;; 0 to 9, or a to f in either case.
        (i8x16.lt_u (i8x16.sub (local.get $digits) (i8x16.splat (i32.const 0x30))) (i8x16.splat (i32.const 10)))
        (i8x16.lt_u
          (i8x16.sub (v128.or (local.get $digits) (i8x16.splat (i32.const 0x20))) (i8x16.splat (i32.const 0x61)))
          (i8x16.splat (i32.const 6)))))))

  ;; Moves the bytes from $from to $to down to $out. Like the two below, it returns where its output ends.
  (func $keep (param $out i32) (param $from i32) (param $to i32) (result i32)
    (memory.copy (local.get $out) (local.get $from) (i32.sub (local.get $to) (local.get $from)))
    (i32.add (local.get $out) (i32.sub (local.get $to) (local.get $from))))

  ;; The mark, then where the string's text starts and ends in the line.
  (func $writeStandIn (param $out i32) (param $from i32) (param $to i32) (result i32)
    (i32.store (i32.const 8) (i32.add (i32.load (i32.const 8)) (i32.const 1)))
    (i64.store (local.get $out) (i64.load (i32.const 0)))
    (call $writeOffset
      (call $writeOffset (i32.add (local.get $out) (i32.const 8)) (local.get $from))
      (local.get $to)))

  ;; An address as its offset in the line, in ten decimal digits.
  (func $writeOffset (param $out i32) (param $address i32) (result i32)
    (local $rest i32) (local $at i32)
    (local.set $rest (i32.sub (local.get $address) (i32.const 16)))
    (local.set $at (i32.add (local.get $out) (i32.const 10)))
    (loop $digit
      (local.set $at (i32.sub (local.get $at) (i32.const 1)))
      (i32.store8 (local.get $at) (i32.add (i32.const 0x30) (i32.rem_u (local.get $rest) (i32.const 10))))
      (local.set $rest (i32.div_u (local.get $rest) (i32.const 10)))
      (br_if $digit (i32.gt_u (local.get $at) (local.get $out))))
    (i32.add (local.get $out) (i32.const 10))))
