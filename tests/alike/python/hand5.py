# Name: Sam
# this makes a rocket out of one big string

def getHead(num):
    result = ""
    spaces = num + num - 1
    left = "/"
    right = "\\"
    while spaces >= 1:
        result = result + spaces * " " + left + "**" + right + "\n"
        left = left + "/"
        right = right + "\\"
        spaces = spaces - 1
    return result

def getBody(num, start):
    # there are 2*num rows and it switches half way
    result = ""
    going = start
    k = 0
    while k < 2 * num:
        if k == num:
            if going == "up":
                going = "down"
            else:
                going = "up"
        if going == "up":
            periods = num - 1 - k % num
            slashes = (num - periods) * "/\\"
        else:
            periods = k % num
            slashes = (num - periods) * "\\/"
        result = result + "|" + periods * "." + slashes + periods * ".."
        result = result + slashes + periods * "." + "|\n"
        k = k + 1
    return result

answer = input("Enter rocket size: ")
num = int(answer)
if num < 1:
    print("too small")
else:
    belt = "*" + num * 4 * "=" + "*\n"
    rocket = getHead(num) + belt + getBody(num, "up") + belt
    rocket = rocket + getBody(num, "down") + belt + getHead(num)
    print(rocket, end="")
