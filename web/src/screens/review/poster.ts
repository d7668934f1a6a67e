const WIDTH = 900;
const FONT = "'Inter Variable', sans-serif";

/** Draws the example poster, so that it can be in the user's language. */
export async function drawPoster(heading: string, lines: string[], name: string): Promise<File> {
  const canvas = new OffscreenCanvas(WIDTH, 290 + 62 * lines.length);
  const pen = canvas.getContext("2d")!;
  const band = (color: string, top: number, height: number) => {
    pen.fillStyle = color;
    pen.fillRect(0, top, WIDTH, height);
  };
  band("#fdf6e6", 0, canvas.height);
  band("#1d3557", 0, 180);
  band("#e9a23b", 180, 10);
  pen.textAlign = "center";
  pen.fillStyle = "#ffffff";
  pen.font = `700 62px ${FONT}`;
  pen.fillText(heading, WIDTH / 2, 114);
  pen.fillStyle = "#1c2430";
  pen.font = `500 33px ${FONT}`;
  lines.forEach((line, index) => pen.fillText(line, WIDTH / 2, 276 + 62 * index));
  return new File([await canvas.convertToBlob()], name, { type: "image/png" });
}
