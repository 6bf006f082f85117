import java.util.Scanner;

class DrawRocket {
	public static void main(String[] args) {
		Scanner input = new Scanner(System.in);
		System.out.print("Enter rocket size: ");
		int height = input.nextInt();
		String border = "*" + copies(height * 2, "==") + "*";

		tip(height);
		System.out.println(border);
		growing(height);
		shrinking(height);
		System.out.println(border);
		shrinking(height);
		growing(height);
		System.out.println(border);
		tip(height);
	}

	public static String copies(int howMany, String s) {
		String result = "";
		while (howMany > 0) {
			result += s;
			howMany--;
		}
		return result;
	}

	public static void tip(int height) {
		String center = "**";
		int spaces = height * 2 - 1;
		while (spaces > 0) {
			center = "/" + center + "\\";
			System.out.println(copies(spaces, " ") + center);
			spaces--;
		}
	}

	public static void growing(int height) {
		int line = 1;
		while (line <= height) {
			String side = copies(height - line, ".");
			System.out.println("|" + copies(2, side + copies(line, "/\\") + side) + "|");
			line++;
		}
	}

	public static void shrinking(int height) {
		int line = 0;
		while (line < height) {
			String side = copies(line, ".");
			System.out.println("|" + copies(2, side + copies(height - line, "\\/") + side) + "|");
			line++;
		}
	}
}
