"""Writes small PDFs whose every line is where a test puts it. Places are in points from the top left."""

import textwrap

_FONTS = (
    "/Plain <</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
    "/Bold <</Type/Font/Subtype/Type1/BaseFont/Helvetica-Bold/Encoding/WinAnsiEncoding>>"
    "/Han <</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[<</Type/Font"
    "/Subtype/CIDFontType0/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 4>>"
    "/FontDescriptor<</Type/FontDescriptor/FontName/STSong-Light/Flags 6/Ascent 880/Descent -120>>>>]>>"
)


def text(x, y, words, size=10, font="Plain"):
    font = font if words.isascii() else "Han"
    return (
        f"BT /{font} {size} Tf {x} {792 - y} Td <{words.encode('utf-16-be' if font == 'Han' else 'ascii').hex()}> Tj ET"
    )


def lines(x, y, words, width=48):
    return [text(x, y + 12 * number, line) for number, line in enumerate(textwrap.wrap(words, width))]


def table(y, rows, xs=(72, 220, 340, 460), ruled=False):
    drawn = [
        text(x + 4, y + 18 * n + 12, cell)
        for n, row in enumerate(rows)
        for x, cell in zip(xs, row, strict=False)
        if cell
    ]
    if ruled:
        top, bottom, xs = 792 - y, 792 - y - 18 * len(rows), xs[: len(rows[0]) + 1]
        drawn += [f"{xs[0]} {level} m {xs[-1]} {level} l S" for level in range(bottom, top + 1, 18)]
        drawn += [f"{x} {top} m {x} {bottom} l S" for x in xs]
    return drawn


def pdf(*pages, each="", trailer=""):
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for page in pages:
        stream = "\n".join(page)
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]{each}/Resources<</Font<<{_FONTS}>>>>"
            f"/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
        ]
    body, offsets = "%PDF-1.4\n", ""
    for number, content in enumerate(objects, 1):
        offsets += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    end = f"xref\n0 {size}\n0000000000 65535 f \n{offsets}trailer<</Size {size}/Root 1 0 R{trailer}>>"
    return f"{body}{end}\nstartxref\n{len(body)}\n%%EOF".encode()


LOCKED = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>/ID[<00><00>]"
