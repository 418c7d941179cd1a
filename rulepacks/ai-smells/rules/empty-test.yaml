id: empty-test
summary: A test that asserts nothing
message: "A test checks nothing ({name}): it is empty, only prints, or asserts a constant."
why: It passes whatever the code returns, and makes the project look tested.
fix: Assert the result that you expect, or delete the test.
severity: low
confidence: high
opposes: SHIP
roles: test
report: once-per-file
match:
  # It prints its results for a person to judge.
  - &named-as-a-test
    node: function
    where:
      text: &prints '\b(?:print(?:ln|f)?!?|console\.log|WriteLine|Print(?:ln|f)|puts|echo)\b'
      header: &test-case '(?:def|func|function|void) [Tt]est[A-Z_]|@Test\b|#\[(?:\w+::)?test\b|\[(?:Fact|Test|TestMethod)\]'
    unless: &checks
      header: &skipped '(?i)skip|ignore|disabled|fixture|xfail|expected|should_panic|benchmark|\bTestMain\b'
      body: |
        (?i)assert|expect|should|verify|check|ensure|validate|require|raise|throw|panic|\bfail\w*\(|\.(?:error|fatal)f?\(
        |unwrap|\?;|\.exit\(|snapshot|\bwait_?for|\bmust
  - &declared
    languages: [javascript, typescript]
    query: |
      (call_expression
        function: (identifier) @runner (#any-of? @runner "it" "test")
        arguments: (arguments (string) [(arrow_function) (function_expression)] @match))
    where:
      text: *prints
    unless: *checks
  # It is empty, or what it asserts is always true.
  - <<: *named-as-a-test
    where:
      text: &trivial '(?i)\bpass\b|\{\s*\}|\btrue\b|todo'
      header: *test-case
      body: &nothing |
        \A(?:pass|\.\.\.|assert\sTrue|(?:[\w$]+(?:\.|->))?(?i:(?:xct)?assert(?:\.?(?:is)?true)?)!?\((?i:true)\)
        |expect\(true\)\.toBe(?:\(true\)|Truthy\(\)))?;?\z
    unless:
      header: *skipped
  - <<: *declared
    where:
      text: '\{\s*\}|expect\(true\)|TODO'
      body: *nothing
    unless: {}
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

        def test(name):
            print(name)
    - shop.test.ts: |
        it.todo("refunds");
        it("adds up", () => { expect(total([1, 2])).toBe(3); });
