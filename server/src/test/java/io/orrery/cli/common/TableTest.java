package io.orrery.cli.common;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class TableTest {
  @Test
  void alignsColumnsScalesBarsAndDisarmsText() {
    var printed = new StringWriter();
    new Table()
        .text("Key")
        .number("Items")
        .bar("Share")
        .row("big", 12_000, 12_000)
        .row("\033[2J\n", 900, 900)
        .row("tiny", 1, 1)
        .row("none", 0, 0)
        .print(new PrintWriter(printed));

    assertThat(printed.toString().lines())
        .containsExactly(
            "Key           Items  Share",
            "big          12,000  ████████████████████",
            "\\u001b[2J\\n     900  █▌",
            "tiny              1  ▏",
            "none              0");
  }
}
