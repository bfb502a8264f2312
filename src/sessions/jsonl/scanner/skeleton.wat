;; Takes each line of a text of JSON apart into its skeleton and its values. See skeleton.ts.
;; It is WebAssembly for the sake of SIMD: most of a transcript is string text, which this passes 16 bytes at a time.
(module
  ;; First come 1024 known skeletons, by hash, in 16 bytes each: its start, its length and the values that it last had.
  ;; The text starts at 16384. It and each other area must be followed by 32 bytes to spare.
  (memory (export "memory") 1)

  (global $textEnd (mut i32) (i32.const 0))
  ;; Where the skeleton of the line that is being read starts, and where it ends.
  (global $skeleton (mut i32) (i32.const 0))
  (global $skeletonEnd (mut i32) (i32.const 0))
  ;; The same for its values. Each is a byte that counts itself and the rest, then JSON, or a NUL and a long string's place.
  (global $values (mut i32) (i32.const 0))
  (global $valuesEnd (mut i32) (i32.const 0))
  ;; Where the next number of the report goes.
  (global $out (mut i32) (i32.const 0))
  ;; The list of the short values that changed, as JSON with a comma before each: where it ends, and how many it has.
  (global $listEnd (mut i32) (i32.const 0))
  (global $listed (mut i32) (i32.const 0))

  ;; Reports each line as skeleton.ts describes. A line in which a string is cut or invalid has a skeleton that is no JSON.
  ;; The report stops short of lines that might take it over 16 bytes past $limit. Returns where it and the list end.
  (func (export "takeApart")
    (param $textEnd i32) (param $skeletons i32) (param $values i32) (param $list i32) (param $report i32) (param $limit i32)
    (result i32 i32)
    (local $at i32) (local $lineEnd i32)
    (memory.fill (i32.const 0) (i32.const 0) (local.tee $at (i32.const 16384)))
    (global.set $textEnd (local.get $textEnd))
    (global.set $skeleton (local.get $skeletons))
    (global.set $values (local.get $values))
    (global.set $out (local.get $report))
    (global.set $listEnd (local.get $list))
    (global.set $listed (i32.const 0))
    ;; A control character stops the search in a string that is never closed.
    (i32.store8 (local.get $textEnd) (i32.const 0))
    (block $done
      (loop $next
        (br_if $done (i32.ge_u (local.get $at) (local.get $textEnd)))
        (if (i32.eqz (local.tee $lineEnd (call $readLine (local.get $at))))
          (then (local.set $lineEnd (call $skipLine (local.get $at)))))
        ;; A value of two bytes may be reported in twelve.
        (br_if $done (i32.gt_u
          (i32.mul (i32.sub (global.get $valuesEnd) (global.get $values)) (i32.const 6))
          (i32.sub (local.get $limit) (global.get $out))))
        (call $reportLine (local.get $lineEnd))
        (local.set $at (i32.add (local.get $lineEnd) (i32.const 1)))
        (br_if $next (i32.lt_u (global.get $out) (local.get $limit)))))
    (global.get $out)
    (global.get $listEnd))

  ;; Writes a line's skeleton and values. Returns where it ends, or 0 when a string in it is cut or is not valid JSON.
  ;; All else is left for the caller's parser to judge.
  (func $readLine (param $after i32) (result i32)
    (local $at i32) (local $byte i32) (local $skeleton i32) (local $value i32) (local $valueEnd i32)
    (local.set $skeleton (global.get $skeleton))
    (local.set $value (global.get $values))
    (block $done
      (loop $token
        (br_if $done (i32.ge_u (local.tee $at (local.get $after)) (global.get $textEnd)))
        (br_if $done (i32.eq (local.tee $byte (i32.load8_u (local.get $at))) (i32.const 0x0a)))
        (local.set $after (i32.add (local.get $at) (i32.const 1)))
        (block $addByte
          (if (i32.eq (local.get $byte) (i32.const 0x22))
            (then
              (if (i32.eqz (local.tee $after (call $closingQuote (local.get $after)))) (then (return (i32.const 0))))
              (local.set $after (i32.add (local.get $after) (i32.const 1)))
              (if (call $isKey (local.get $after))
                (then
                  (local.set $skeleton (call $copy (local.get $skeleton) (local.get $at) (local.get $after)))
                  (br $token))))
            (else
              ;; The marks of values must not come from the text.
              (if (i32.le_u (local.get $byte) (i32.const 2)) (then (return (i32.const 0))))
              ;; Neither a minus nor a digit.
              (br_if $addByte (i32.and
                (i32.ne (local.get $byte) (i32.const 0x2d))
                (i32.gt_u (i32.sub (local.get $byte) (i32.const 0x30)) (i32.const 9))))
              (local.set $after (call $numberEnd (local.get $after)))))
          ;; A value of up to 100 bytes is short, and its mark is 1. A longer one must be a string, and its mark is 2.
          (local.set $valueEnd (i32.add (local.get $value) (i32.const 1)))
          (if (i32.le_u (i32.sub (local.get $after) (local.get $at)) (i32.const 100))
            (then
              (local.set $byte (i32.const 1))
              (local.set $valueEnd (call $copy (local.get $valueEnd) (local.get $at) (local.get $after))))
            (else
              (if (i32.ne (local.get $byte) (i32.const 0x22)) (then (return (i32.const 0))))
              (local.set $byte (i32.const 2))
              (local.set $valueEnd (call $writeByte (local.get $valueEnd) (i32.const 0)))
              (local.set $valueEnd (call $writeOffset (local.get $valueEnd) (local.get $at)))
              (local.set $valueEnd (call $writeOffset (local.get $valueEnd) (local.get $after)))))
          (i32.store8 (local.get $value) (i32.sub (local.get $valueEnd) (local.get $value)))
          (local.set $value (local.get $valueEnd)))
        (i32.store8 (local.get $skeleton) (local.get $byte))
        (local.set $skeleton (i32.add (local.get $skeleton) (i32.const 1)))
        (br $token)))
    (global.set $skeletonEnd (local.get $skeleton))
    (global.set $valuesEnd (local.get $value))
    (local.get $at))

  ;; Gives a line a NUL for its skeleton, and no values. Returns where it ends.
  (func $skipLine (param $at i32) (result i32)
    (global.set $skeletonEnd (call $writeByte (global.get $skeleton) (i32.const 0)))
    (global.set $valuesEnd (global.get $values))
    (loop $next
      (br_if $next (i32.and
        (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 1))) (global.get $textEnd))
        (i32.ne (i32.load8_u (local.get $at)) (i32.const 0x0a)))))
    (local.get $at))

  ;; Adds the line to the report, and keeps its skeleton unless that is a known one.
  (func $reportLine (param $lineEnd i32)
    (local $length i32) (local $known i32) (local $start i32) (local $line i32) (local $out i32)
    (local.set $length (i32.sub (global.get $skeletonEnd) (global.get $skeleton)))
    (local.set $known (i32.shl (i32.shr_u (call $skeletonHash) (i32.const 22)) (i32.const 4)))
    (local.set $start (i32.load (local.get $known)))
    (if (i32.eqz (i32.and
          (i32.eq (i32.load offset=4 (local.get $known)) (local.get $length))
          (call $equal (local.get $start) (global.get $skeleton) (local.get $length))))
      (then
        (i32.store (local.get $known) (local.tee $start (global.get $skeleton)))
        (i32.store offset=4 (local.get $known) (local.get $length))
        (i32.store offset=8 (local.get $known) (i32.const 0))
        (global.set $skeleton (global.get $skeletonEnd))))
    (local.set $out (call $writeOffset (local.tee $line (global.get $out)) (local.get $lineEnd)))
    (local.set $out (call $writeOffset (local.get $out) (local.get $start)))
    (local.set $out (call $writeOffset (local.get $out) (i32.add (local.get $start) (local.get $length))))
    (global.set $out (call $writeChanges (i32.add (local.get $out) (i32.const 4)) (i32.load offset=8 (local.get $known))))
    (i32.store (local.get $out) (i32.shr_u (i32.sub (global.get $out) (local.get $line)) (i32.const 2)))
    (i32.store offset=8 (local.get $known) (global.get $values))
    (global.set $values (global.get $valuesEnd)))

  ;; Of one byte in eight, which is enough to keep most skeletons apart.
  (func $skeletonHash (result i32)
    (local $at i32) (local $hash i32)
    (local.set $at (global.get $skeleton))
    (loop $next
      (local.set $hash (i32.mul (i32.add (local.get $hash) (i32.load8_u (local.get $at))) (i32.const 0x9e3779b1)))
      (br_if $next (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 8))) (global.get $skeletonEnd))))
    (local.get $hash))

  ;; Whether the string that ends before $at has a colon after it.
  (func $isKey (param $at i32) (result i32)
    (local $byte i32)
    (loop $space
      (local.set $byte (i32.load8_u (local.get $at)))
      (local.set $at (i32.add (local.get $at) (i32.const 1)))
      (br_if $space (i32.or (i32.eq (local.get $byte) (i32.const 0x20)) (i32.eq (local.get $byte) (i32.const 0x09)))))
    (i32.eq (local.get $byte) (i32.const 0x3a)))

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

  ;; Where the digits, signs, points and exponent letters from $at on end.
  (func $numberEnd (param $at i32) (result i32)
    (local $byte i32)
    (loop $next
      (local.set $byte (i32.load8_u (local.get $at)))
      (local.set $at (i32.add (local.get $at) (i32.const 1)))
      ;; From the minus to the nine, which takes in the point, and a slash that no parser will accept.
      (br_if $next (i32.le_u (i32.sub (local.get $byte) (i32.const 0x2d)) (i32.const 12)))
      (br_if $next (i32.eq (local.get $byte) (i32.const 0x2b)))
      (br_if $next (i32.eq (i32.or (local.get $byte) (i32.const 0x20)) (i32.const 0x65))))
    (i32.sub (local.get $at) (i32.const 1)))

  (func $equal (param $a i32) (param $b i32) (param $length i32) (result i32)
    (local $alike i32)
    (loop $block
      (local.set $alike (i32.ctz (i32.xor
        (i8x16.bitmask (i8x16.eq (v128.load (local.get $a)) (v128.load (local.get $b))))
        (i32.const -1))))
      (if (i32.ge_u (local.get $alike) (local.get $length)) (then (return (i32.const 1))))
      (local.set $a (i32.add (local.get $a) (i32.const 16)))
      (local.set $b (i32.add (local.get $b) (i32.const 16)))
      (local.set $length (i32.sub (local.get $length) (i32.const 16)))
      (br_if $block (i32.eq (local.get $alike) (i32.const 16))))
    (i32.const 0))

  ;; Reports each of the line's values that differs from the $earlier values, if there are any.
  ;; Like those below, it returns where its output ends.
  (func $writeChanges (param $out i32) (param $earlier i32) (result i32)
    (local $value i32) (local $next i32) (local $index i32)
    (local.set $next (global.get $values))
    (local.set $index (i32.const -1))
    (block $done
      (loop $each
        (br_if $done (i32.ge_u (local.tee $value (local.get $next)) (global.get $valuesEnd)))
        (local.set $next (i32.add (local.get $value) (i32.load8_u (local.get $value))))
        (local.set $index (i32.add (local.get $index) (i32.const 1)))
        (if (local.get $earlier)
          (then
            (call $equal (local.get $earlier) (local.get $value) (i32.load8_u (local.get $value)))
            (local.set $earlier (i32.add (local.get $earlier) (i32.load8_u (local.get $earlier))))
            (br_if $each)))
        (i32.store (local.get $out) (local.get $index))
        (if (i32.load8_u offset=1 (local.get $value))
          (then
            (i32.store offset=4 (local.get $out) (global.get $listed))
            (global.set $listed (i32.add (global.get $listed) (i32.const 1)))
            (global.set $listEnd (call $copy
              (call $writeByte (global.get $listEnd) (i32.const 0x2c)) (i32.add (local.get $value) (i32.const 1)) (local.get $next))))
          (else (i64.store offset=4 (local.get $out) (i64.load offset=2 (local.get $value)))))
        (local.set $out (i32.add (local.get $out) (i32.const 12)))
        (br $each)))
    (local.get $out))

  ;; Copies the bytes from $from to $to, and some after them.
  (func $copy (param $out i32) (param $from i32) (param $to i32) (result i32)
    (loop $block
      (v128.store (local.get $out) (v128.load (local.get $from)))
      (local.set $out (i32.add (local.get $out) (i32.const 16)))
      (br_if $block (i32.lt_u (local.tee $from (i32.add (local.get $from) (i32.const 16))) (local.get $to))))
    (i32.sub (local.get $out) (i32.sub (local.get $from) (local.get $to))))

  ;; An address, as a number of four bytes that counts from the start of the text.
  (func $writeOffset (param $out i32) (param $address i32) (result i32)
    (i32.store (local.get $out) (i32.sub (local.get $address) (i32.const 16384)))
    (i32.add (local.get $out) (i32.const 4)))

  (func $writeByte (param $out i32) (param $byte i32) (result i32)
    (i32.store8 (local.get $out) (local.get $byte))
    (i32.add (local.get $out) (i32.const 1))))
