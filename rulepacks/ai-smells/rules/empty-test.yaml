id: empty-test
summary: A test that asserts nothing
message: "A test asserts nothing that can fail ({name})."
why: It passes whatever the code returns, and makes the project look tested.
fix: Assert the result that you expect, or delete the test.
severity: low
confidence: high
opposes: SHIP
roles: test
report: once-per-file
skip-archives: true
not-paths: ["ExampleUnitTest.*", "ExampleInstrumentedTest.*"]  # Android Studio writes these.
match:
  # It prints its results for a person to judge.
  - &named-as-a-test
    node: function
    where:
      text: &prints '\b(?:print(?:ln|f)?!?|console\.log|WriteLine|Print(?:ln|f)|t\.Logf?|puts|echo)\b'
      header: &test-case '(?:def|func|function|void) [Tt]est[A-Z_]|@Test\b|#\[(?:\w+::)?test\b|\[(?:Fact|Test|TestMethod)\]'
      # A call whose result is not used may be to a helper that asserts, in any file.
      body: &calls-no-helper |
        \A(?:[\x20\t]*
          (?:(?:print\w*|console\.\w+|fmt\.Print\w*|t\.Logf?|System\.out\.\w+|Console\.\w+)\b.*
          |[\w.$]*(?:[^\w.$(!\s].*)?|[\w.$]+\x20+[^\s(].*)
        (?:\r?\n|\z))*\z
    unless: &checks
      text: '(?m)^\s*return (?:False|false)\b'  # A diagnostic that reports to its own runner.
      # Spring's `contextLoads` fails if the application cannot start.
      header: &skipped '(?i)context[_ ]?loads|skip|ignore|disabled|fixture|xfail|expected|should_panic|benchmark|\bTestMain\b|@(?:\w+\.)?scenario\('
      body: &asserts |
        (?i)assert|expect|should|verify|check|ensure|validate|require|raise|throw|panic|\bfail\w*\(|\.(?:error|fatal)f?\(
        |unwrap|\?;|\.exit\(|snapshot|\bwait_?for|\bmust|\.then\(\)|\bdone\b|\btest_\w+!?\(|\bt\.Run\(|\(t[,)]|^\s*(?:await|try|return)\s[\w.]+\(
  # Its title is prose, so an unusable name is captured, and the file's is shown instead.
  - &declared
    languages: [javascript, typescript]
    query: |
      (call_expression
        function: (identifier) @runner (#any-of? @runner "it" "test")
        arguments: (arguments "(" @name (string) [(arrow_function) (function_expression)] @match))
    where:
      text: *prints
      body: *calls-no-helper
    unless: *checks
  # It is empty, or what it asserts is always true.
  - <<: *named-as-a-test
    where:
      text: &trivial '(?i)\bpass\b|\{\s*\}|\btrue\b|todo|\b1(?: ==|,) 1\b'
      header: *test-case
      body: &nothing |
        \A(?:pass|\.\.\.|assert\s(?:True|1\s==\s1)|(?:[\w$]+(?:\.|->))?(?i:(?:xct)?assert(?:\.?(?:is)?true)?)!?\((?i:true)\)
        |(?:[\w$]+(?:\.|->))?(?i:(?:xct)?assert[._]?eq(?:uals?)?)!?\(1,\s1\)
        |expect\((?:true|1)(?:\)\.to(?:Be|Equal|\seq|\sbe)[\s(]|,\s)(?:true|1)\)?|expect\(true\)\.toBeTruthy\(\))?;?\z
    unless:
      header: *skipped
  - <<: *declared
    where:
      text: '\{\s*\}|expect\((?:true|1)\)|TODO'
      body: *nothing
    unless: {}
  - languages: ruby
    query: |
      (call method: (identifier) @runner (#any-of? @runner "it" "test") block: (_) @match)
    where:
      text: '\A(?:do|\{)\s*(?:#.*\s*)*(?:expect\(true\)\.to (?:eq|be)[ (]true\)?\s*|assert true\s*)?(?:end|\})\z'
  - languages: dart
    regex: '\btest\(["''].*["''], \(\) (?:async )?\{\s*(?:expect\(true, (?:true|isTrue)\);\s*)?\}'
    in: code
  # It ends by storing a result, and never looks at it.
  - <<: *named-as-a-test
    where:
      text: &ends-by-storing '\w\s:?=\s.*\w\(.*\);?\s*\}?\z'
      header: *test-case
      body: &unread
        - '(?:\A(?:let\s)?_\w*|^\s*(?:\w+\s)?[$A-Za-z]\w*)\s:?=\s.*\w\(.*\);?\z'
        - *calls-no-helper
    unless: &only-runs
      <<: *checks
      text: &smoke-test '(?i)(?:not|n''t|no|without)[ _](?:rais|throw|panic|crash|error|fail)|smoke|compile|coverage'
      line: *smoke-test
  - <<: *declared
    where:
      text: *ends-by-storing
      body: *unread
    unless: *only-runs
examples:
  match:
    - tests/test_shop.py: |
        def test_total(): <<here>>
            print(total([1, 2]))

        def test_refund(): <<here>>
            """Refunds work."""
            pass

        def test_tax(): <<here>>
            assert True
    - shop.test.ts: |
        it("adds up", () => { console.log(total([1, 2])); }); <<here>>
        test("refunds", async () => { expect(true).toBe(true); }); <<here>>
    - shop_test.go: |
        package shop
        func TestTotal(t *testing.T) { fmt.Println(Total()) }
    - src/lib.rs: |
        pub fn total() -> u8 { 3 }
        #[cfg(test)]
        mod tests {
            #[test]
            fn adds_up() { println!("{}", total()); } <<here>>
        }
    - src/test/java/ShopTest.java: |
        class ShopTest { @Test void addsUp() { assertTrue(true); } }
    - src/test/kotlin/ShopTest.kt: |
        class ShopTest {
            @Test
            fun addsUp() { println(total()) }
        }
    - Shop.Tests/ShopTests.cs: |
        class ShopTests { [Fact] public void AddsUp() { } }
    - Tests/ShopTests.swift: |
        class ShopTests: XCTestCase { func testTotal() { XCTAssertTrue(true) } }
    - tests/ShopTest.php: |
        <?php
        class ShopTest { public function testTotal() { $this->assertTrue(true); } }
    - test/shop_test.rb: |
        def test_total
          puts total
        end
    - tests/test_sum.py: |
        def test_total(): <<here>>
            result = total([1, 2])
    - sum.test.js: |
        test("adds up", () => { const sum = total([1, 2]); }); <<here>>
        test("works", () => { expect(1).toBe(1); }); <<here>>
    - sum_test.go: |
        package sum
        func TestTotal(t *testing.T) { _ = Total(1, 2) }
    - spec/shop_spec.rb: |
        it "adds up" do <<here>>
        end
    - test/shop_test.dart: void main() { test('adds up', () { expect(true, true); }); }
  no-match:
    - tests/test_shop.py: |
        def test_total():
            print("adding")
            assert total([1, 2]) == 3

        def test_starts():
            start()

        def test_through_a_helper():
            print("refunding")
            check_refund(5)

        @pytest.mark.skip
        def test_later():
            pass

        @scenario("shop.feature", "Paying by card")
        def test_paying_by_card():
            pass

        def test(name):
            print(name)
    - shop.test.ts: |
        it.todo("refunds");
        it("adds up", () => { expect(total([1, 2])).toBe(3); });
    - tests/test_smoke.py: |
        def test_unknown_name_does_not_raise():
            found = find("nobody")

        def test_connection():
            if not connect():
                print("offline")
                return False
    - tests/test_maths.py: |
        from .cases import gives
        def test_adds():
            gives("1 + 2", 3)

        def test_subtracts():
            print("subtracting")
            gives("3 - 2", 1)
    - maths.test.js: |
        it("adds", async () => {
          console.log("adding");
          await cases.gives("1 + 2", 3);
        });
    - maths_test.go: |
        package maths
        func TestAdds(t *testing.T) { _ = gives(t, "1 + 2", 3) }
    - src/test/kotlin/ShopTest.kt: |
        class ShopTest {
            @Test
            fun contextLoads() {}
        }
    - app.test.js: it("renders without crashing", () => { render(app); });
